// Package commands is this chapter's shell commands. They only call the
// engine and draw what it returns.
package commands

import (
	"example.com/terrace/part2-memtable/engine"
	"example.com/terrace/shared/shell"
)

// Part is this chapter's number.
const Part = 2

// Session is one open database.
type Session struct {
	DB *engine.DB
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
func NewSession(env shell.Env) (s *Session, err error) {
	s = &Session{}
	s.DB, err = engine.Open(env.Dir, &engine.Options{
		FS:       env.FS,
		ReadOnly: env.ReadOnly,
	})
	return s, err
}

// Machine lists the session's commands.
func (s *Session) Machine() *shell.Machine {
	return &shell.Machine{
		Close: s.DB.Close,
		Commands: []shell.Command{
			{Syntax: "PUT key value", Run: s.put, Help: "set a key"},
			{Syntax: "GET key", Run: s.get, Help: "read a key"},
			{Syntax: "DELETE key", Run: s.delete, Help: "remove a key"},
			{Syntax: "FILL n", Run: s.fill, Help: "put key-0000001 to key-n, in a scrambled order"},
			{Syntax: "INSPECT", Run: s.inspectMemtable, Help: "the same as INSPECT MEMTABLE"},
			{Syntax: "INSPECT MEMTABLE", Run: s.inspectMemtable, Help: "draw the skip list, with sequence numbers and tombstones"},
			{Syntax: "INSPECT LOG", Run: s.inspectLog, Help: "show the log's records: offset, bytes and meaning"},
		},
	}
}
