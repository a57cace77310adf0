package engine

import (
	"runtime"
	"sync"

	"example.com/terrace/part4-transactions-2pl/engine/record"
)

// A pending is a commit that waits for its turn at the log.
type pending struct {
	payload []byte
	writes  []record.Write
	sync    bool

	done bool
	err  error
}

// The commitQueue gathers the commits that arrive while the log is busy.
type commitQueue struct {
	mu      sync.Mutex
	turn    sync.Cond // signals that a leader has finished
	waiting []*pending
	busy    bool
	crowded bool // the last group had more than one member
}

// commit logs and applies one record. The caller holds the locks for it, and
// keeps them until commit returns. So commits in the queue never conflict, and
// any order will do.
//
// A sync takes as long for ten records as for one. Whoever finds the log free
// becomes the leader and writes for all who are waiting: this is group commit.
func (db *DB) commit(payload []byte, writes []record.Write, o WriteOptions) error {
	mine := &pending{payload: payload, writes: writes, sync: !db.opts.NoSync && !o.NoSync}
	q := &db.commits
	q.mu.Lock()
	q.waiting = append(q.waiting, mine)
	for q.busy && !mine.done {
		q.turn.Wait()
	}
	if mine.done {
		q.mu.Unlock()
		return mine.err
	}

	q.busy = true
	if mine.sync && q.crowded {
		// Those whom the last group has just let go are about to be back. Let
		// them run, or they would miss this sync by a hair.
		q.mu.Unlock()
		runtime.Gosched()
		q.mu.Lock()
	}
	group := q.waiting
	q.waiting = nil
	q.crowded = len(group) > 1
	q.mu.Unlock()
	err := db.writeGroup(group)
	q.mu.Lock()

	for _, p := range group {
		p.done = true
		p.err = err
	}
	q.busy = false
	q.turn.Broadcast()
	q.mu.Unlock()
	return err
}
