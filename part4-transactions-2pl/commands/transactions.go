package commands

import (
	"context"
	"errors"
	"strings"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/lock"
	"example.com/terrace/shared/shell"
)

// Store is what GET, PUT and DELETE act on: the DB, or a transaction.
type Store interface {
	Get(key []byte) ([]byte, error)
	Put(key, value []byte) error
	Delete(key []byte) error
}

// Txn is a transaction, of the engine or of an exhibit.
type Txn interface {
	Store
	ID() uint64
	GetForUpdate(key []byte) ([]byte, error)
	Commit() error
	Rollback()
}

// BeginLocking starts what BEGIN does.
func (s *Session) BeginLocking() Txn { return s.DB.Begin() }

// BeginWaiting starts what BEGIN WAITING does.
func (s *Session) BeginWaiting() Txn { return s.DB.BeginWaiting(context.Background()) }

// Store returns what a call acts on.
func (s *Session) Store(call *shell.Call) Store {
	if call.Label == "" {
		return s.DB
	}
	return s.txn(call)
}

// txn returns the label's transaction. A label's first command begins it.
func (s *Session) txn(call *shell.Call) Txn {
	if s.txns[call.Label] == nil {
		s.txns[call.Label] = s.Begin()
	}
	return s.txns[call.Label]
}

func (s *Session) begin(start func() Txn) func(*shell.Call) shell.Result {
	return func(call *shell.Call) shell.Result {
		if call.Label == "" {
			return needsLabel("BEGIN")
		}
		if ending := s.ending(call.Label); ending != "" {
			return shell.Refuse(call.Label + " is in use; end it first, as with " + call.Label + ": " + ending + ", or take another label")
		}
		s.txns[call.Label] = start()
		return shell.Done(nil)
	}
}

func (s *Session) commit(call *shell.Call) shell.Result {
	return s.end(call, "COMMIT", Txn.Commit)
}

func (s *Session) rollback(call *shell.Call) shell.Result {
	return s.end(call, "ROLLBACK", func(txn Txn) error {
		txn.Rollback()
		return nil
	})
}

func (s *Session) end(call *shell.Call, verb string, end func(Txn) error) shell.Result {
	if call.Label == "" {
		return needsLabel(verb)
	}
	txn := s.txns[call.Label]
	if txn == nil {
		return shell.Result{Kind: shell.OK, Remark: call.Label + " has no open transaction"}
	}
	defer delete(s.txns, call.Label)
	return s.done(call, end(txn))
}

func (s *Session) ending(label string) string {
	if s.txns[label] != nil {
		return "ROLLBACK"
	}
	return ""
}

// done is the shell's answer to a call that a conflict may have rolled back.
func (s *Session) done(call *shell.Call, err error) shell.Result {
	if !errors.Is(err, engine.ErrConflict) {
		return shell.Done(err)
	}
	defer delete(s.txns, call.Label)
	result := shell.Result{Kind: shell.Conflict, Remark: strings.TrimPrefix(err.Error(), "conflict: ")}
	if errors.Is(err, engine.ErrDeadlock) {
		result.Kind = shell.Deadlock
	}
	if conflict, ok := errors.AsType[*lock.ConflictError](err); ok {
		result.Remark = conflict.Describe(s.name) + "; rolled back"
	}
	return result
}

func needsLabel(command string) shell.Result {
	return shell.Refuse("a command without a label is a client of its own; write T1: " + command)
}
