package commands

import (
	"errors"
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
)

// BeginOptimistic starts what BEGIN OPTIMISTIC does.
func (s *Session) BeginOptimistic() Txn { return optimistic{s.DB.BeginOptimistic()} }

type optimistic struct{ *engine.OptimisticTxn }

// GetForUpdate is a plain read: there is no lock to take early.
func (t optimistic) GetForUpdate(key []byte) ([]byte, error) { return t.Get(key) }

// To the shell, a snapshot is a transaction that cannot write.
type snapshot struct{ *engine.Snapshot }

var errReadOnly = errors.New("a snapshot can only be read; write without its label, or under another")

func (snapshot) ID() uint64                          { return 0 }
func (snapshot) Put(_, _ []byte) error               { return errReadOnly }
func (snapshot) Delete([]byte) error                 { return errReadOnly }
func (snapshot) GetForUpdate([]byte) ([]byte, error) { return nil, errReadOnly }
func (s snapshot) Rollback()                         { s.Release() }

func (s snapshot) Commit() error {
	s.Release()
	return nil
}

func (s *Session) snapshot(call *shell.Call) shell.Result {
	if call.Label == "" {
		return shell.Refuse("a snapshot needs a name; write S1: SNAPSHOT")
	}
	result := s.begin(func() Txn { return snapshot{s.DB.GetSnapshot()} })(call)
	if snap, ok := s.txns[call.Label].(snapshot); ok && result.Kind == shell.OK {
		result.Remark = fmt.Sprint("at sequence number ", snap.Seq())
	}
	return result
}

func (s *Session) release(call *shell.Call) shell.Result {
	if s.ending(call.Label) != "RELEASE" {
		return shell.Refuse("there is no snapshot of that name; take one with S1: SNAPSHOT, and end it with S1: RELEASE")
	}
	return s.rollback(call)
}
