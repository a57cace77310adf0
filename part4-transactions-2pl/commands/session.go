// Package commands is this chapter's shell commands. They only call the
// engine and draw what it returns.
package commands

import (
	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/shell"
)

// Part is this chapter's number.
const Part = 4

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
func NewSession(env shell.Env) (s *Session, err error) {
	s = &Session{env: env, txns: map[string]Txn{}}
	s.Begin = s.BeginLocking
	s.DB, err = engine.Open(env.Dir, &engine.Options{
		FS:       env.FS,
		ReadOnly: env.ReadOnly,
		// Small sizes bring the levels to life with little data, and manual
		// work makes a script print the same on every run.
		MemtableSize: 1 << 20,
		TableSize:    256 << 10,
		ManualWork:   true,
		// A command that waits is suspended, for as long as the script likes.
		LockTimeout: -1,
		OnWait:      s.OnWait,
	})
	return s, err
}

// Machine lists the session's commands.
func (s *Session) Machine() *shell.Machine {
	return &shell.Machine{
		Close:  s.DB.Close,
		Settle: s.settle,
		Ending: s.ending,
		Commands: []shell.Command{
			{Syntax: "PUT key value", Run: s.put, Help: "set a key"},
			{Syntax: "GET key", Run: s.get, Help: "read a key"},
			{Syntax: "DELETE key", Run: s.delete, Help: "remove a key"},
			{Syntax: "FILL n", Run: s.fill, Help: "put key-0000001 to key-n, in a scrambled order"},
			{Syntax: "BEGIN", Run: s.begin(func() Txn { return s.Begin() }), Help: "start a transaction that fails at once on a lock conflict"},
			{Syntax: "BEGIN WAITING", Run: s.begin(s.BeginWaiting), Help: "start one that queues for its locks"},
			{Syntax: "GET key FOR UPDATE", Run: s.getForUpdate, Help: "read a key under an exclusive lock"},
			{Syntax: "COMMIT", Run: s.commit, Help: "make the label's writes take effect"},
			{Syntax: "ROLLBACK", Run: s.rollback, Help: "forget them"},
			{Syntax: "LOCKS", Run: s.locks, Help: "show holders, the queue, and who waits for whom"},
			{Syntax: "FLUSH", Run: s.flush, Help: "write the memtable out as a table"},
			{Syntax: "COMPACT", Run: s.compact, Help: "merge everything into the bottom level"},
			{Syntax: "STATS", Run: s.stats, Help: "show read, write and space amplification"},
			{Syntax: "EXPLAIN GET key", Run: s.explainGet, Help: "show each memtable, filter and block that a read consults"},
			{Syntax: "INSPECT", Run: s.inspectLevels, Help: "the same as INSPECT LEVELS"},
			{Syntax: "INSPECT LEVELS", Run: s.inspectLevels, Help: "draw the tables of each level"},
			{Syntax: "INSPECT MEMTABLE", Run: s.inspectMemtable, Help: "draw the skip list, with sequence numbers and tombstones"},
			{Syntax: "INSPECT LOG", Run: s.inspectLog, Help: "show the log's records: offset, bytes and meaning"},
		},
	}
}
