// Package commands is this chapter's shell commands. They only call the
// engine and draw what it returns. Each file registers its own commands.
package commands

import (
	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/shell"
)

// Session is one open database.
type Session struct {
	DB *engine.DB
	// Begin starts the transaction of a label that names no kind.
	Begin func() Txn

	env  shell.Env
	txns map[string]Txn // the open ones, by label
}

// Open opens a session and returns its commands.
func Open(env shell.Env) (*shell.Machine, error) {
	s, err := NewSession(env)
	if err != nil {
		return nil, err
	}
	return s.Machine(), nil
}

// NewSession opens the database.
func NewSession(env shell.Env) (*Session, error) {
	s := &Session{env: env, txns: map[string]Txn{}}
	s.Begin = s.BeginLocking

	options := &engine.Options{FS: env.FS, ReadOnly: env.ReadOnly}
	for _, setOptions := range optionSetters {
		setOptions(s, options)
	}

	db, err := engine.Open(env.Dir, options)
	if err != nil {
		return nil, err
	}
	s.DB = db
	return s, nil
}

// An optionSetter sets the engine's options that one file's commands need.
type optionSetter func(s *Session, options *engine.Options)

var optionSetters []optionSetter

// registerOptions is like register, for what has to be set before the database opens.
func registerOptions(set optionSetter) {
	optionSetters = append(optionSetters, set)
}
