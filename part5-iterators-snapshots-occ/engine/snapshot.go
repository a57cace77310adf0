package engine

import (
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

var errReleased = fmt.Errorf("the snapshot was released: %w", ErrClosed)

// Snapshot is the database as it was at one moment. It copies nothing and
// locks nothing: it is a sequence number that compactions have been told of.
// It is safe for concurrent use.
//
// Until Release, every version that it can see stays on the disk.
type Snapshot struct {
	db       *DB
	moment   keys.Seq
	released atomic.Bool
}

// GetSnapshot returns a snapshot of the present.
func (db *DB) GetSnapshot() *Snapshot {
	// Reading the number and registering it are one step. In between, a
	// compaction could drop what the snapshot is about to need.
	db.mu.Lock()
	defer db.mu.Unlock()
	s := &Snapshot{db: db, moment: db.now()}
	db.snapshots[s.moment]++
	return s
}

// Seq is the snapshot's sequence number.
func (s *Snapshot) Seq() keys.Seq { return s.moment }

// Get is DB.Get at the snapshot's moment.
func (s *Snapshot) Get(key []byte) ([]byte, error) {
	v, err := s.acquireView()
	if err != nil {
		return nil, err
	}
	defer s.db.releaseView(v)
	return s.db.get(v, key)
}

// Explain is DB.Explain at the snapshot's moment.
func (s *Snapshot) Explain(key []byte) ([]Probe, error) {
	v, err := s.acquireView()
	if err != nil {
		return nil, err
	}
	defer s.db.releaseView(v)
	return s.db.explain(v, key)
}

// NewIterator is DB.NewIterator at the snapshot's moment. The iterator may
// outlive the snapshot.
func (s *Snapshot) NewIterator(lower, upper []byte) *DBIter {
	return s.db.newIterator(s.acquireView, lower, upper, nil)
}

// Release lets the background work drop the versions that only this snapshot
// could see. A second Release does nothing.
func (s *Snapshot) Release() {
	if s.released.Swap(true) {
		return
	}
	s.db.mu.Lock()
	defer s.db.mu.Unlock()
	s.db.snapshots[s.moment]--
	if s.db.snapshots[s.moment] == 0 {
		delete(s.db.snapshots, s.moment)
	}
	if s.moment < s.db.versions.Current().LastSeq {
		s.db.changed.Broadcast() // it may have pinned garbage in a table, which can go now
	}
}

// acquireView returns today's tables, with the snapshot's moment.
func (s *Snapshot) acquireView() (view, error) {
	v, err := s.db.acquireView()
	if err != nil {
		return view{}, err
	}
	if s.released.Load() { // asked last: if it is still held now, v has its versions
		s.db.releaseView(v)
		return view{}, errReleased
	}
	v.moment = s.moment
	return v, nil
}

// snapshotMoments lists the sequence numbers of all snapshots, ascending.
func (db *DB) snapshotMoments() []keys.Seq {
	db.mu.Lock()
	defer db.mu.Unlock()
	return slices.Sorted(maps.Keys(db.snapshots))
}
