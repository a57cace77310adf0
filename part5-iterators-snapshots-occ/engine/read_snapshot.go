package engine

import (
	"fmt"
	"sync/atomic"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

var errReleased = fmt.Errorf("the snapshot was released: %w", ErrClosed)

// Snapshot is the database as it was when GetSnapshot was called. It is safe for
// concurrent use.
//
// A snapshot copies nothing and locks nothing. It is only a read sequence number
// that flushes and compactions know about. Until Release, they keep every version
// of a key that a read at that number can see.
type Snapshot struct {
	db       *DB
	seq      keys.Seq
	released atomic.Bool
}

// GetSnapshot returns a snapshot of the present.
func (db *DB) GetSnapshot() *Snapshot {
	seq := db.tree.addSnapshot()
	db.trace.tookSnapshot(seq)
	return &Snapshot{db: db, seq: seq}
}

// Seq is the snapshot's sequence number.
func (s *Snapshot) Seq() keys.Seq { return s.seq }

// Get is like DB.Get, but reads from the snapshot.
func (s *Snapshot) Get(key []byte) ([]byte, error) {
	view, err := s.acquireView()
	if err != nil {
		return nil, err
	}
	defer s.db.releaseView(view)
	return s.db.get(view, key)
}

// Explain is like DB.Explain, but reads from the snapshot.
func (s *Snapshot) Explain(key []byte) ([]Probe, error) {
	view, err := s.acquireView()
	if err != nil {
		return nil, err
	}
	defer s.db.releaseView(view)
	return s.db.explain(view, key)
}

// NewIterator is like DB.NewIterator, but reads from the snapshot. The iterator
// starts unpositioned. It goes on working after the snapshot is released.
func (s *Snapshot) NewIterator(lower, upper []byte) *DBIter {
	view, err := s.acquireView()
	if err != nil {
		return failedIterator(err)
	}
	return s.db.newIterator(view, lower, upper, nil)
}

// Release lets compactions drop the versions that only this snapshot could see.
// A second Release does nothing.
func (s *Snapshot) Release() {
	wasReleased := s.released.Swap(true)
	if !wasReleased {
		s.db.tree.removeSnapshot(s.seq)
		s.db.trace.releasedSnapshot(s.seq)
	}
}

// acquireView returns a view of the present memtables and tables, with the
// snapshot's sequence number as its read sequence number. After Release, it returns errReleased.
func (s *Snapshot) acquireView() (readView, error) {
	view, err := s.db.tree.acquireView()
	if err != nil {
		return readView{}, err
	}
	// We check this after taking the view. If we checked first, a Release and a compaction
	// could come in between, and the view would lack versions that the snapshot needs.
	if s.released.Load() {
		s.db.releaseView(view)
		return readView{}, errReleased
	}
	view.readSeq = s.seq
	return view, nil
}
