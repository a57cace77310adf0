package engine

import (
	"runtime"
	"sync"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// A commit is a put, a delete, a batch or a transaction on its way to the log.
type commit struct {
	writes  []record.Write
	payload []byte // the writes, encoded as one log record
	sync    bool   // whether the record has to be synced

	// The leader of the commit's group sets these two.
	done bool
	err  error
}

// A commitQueue does group commit. A sync takes about as long for ten records as
// for one. So the commits that arrive while the log is busy wait, and then share
// one sync. One of them is the leader, and does the work for the whole group:
//
//	A   leads {A}: write, sync ─┐
//	B       arrives and waits   └► leads {B, C}: write both, sync once ─┐
//	C           arrives and waits                                       └► is done
type commitQueue struct {
	writeGroup func(group []*commit) error
	trace      tracer

	mu             sync.Mutex
	leaderFinished *sync.Cond
	waiting        []*commit
	hasLeader      bool
	lastGroupSize  int
}

func newCommitQueue(writeGroup func(group []*commit) error) *commitQueue {
	q := &commitQueue{writeGroup: writeGroup}
	q.leaderFinished = sync.NewCond(&q.mu)
	return q
}

// submit returns when the commit has been logged and applied, or has failed.
//
// The caller holds the locks for the commit's keys until then. So no two commits
// in the queue conflict, and any of them may share a group.
func (q *commitQueue) submit(c *commit) error {
	// From here on, a leader may take the commit into its group at any time.
	q.join(c)
	q.trace.queued(c)
	isLeader := q.waitForTurn(c)
	if isLeader {
		q.letOthersJoin(c)
		group := q.takeGroup()
		q.trace.leading(group)
		err := q.writeGroup(group)
		q.finishGroup(group, err)
	}
	return c.err
}

// join puts a commit in the queue. It is a step of its own, so that a trace can be told
// of it with no mutex held.
func (q *commitQueue) join(c *commit) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, c)
}

// waitForTurn waits while the log is busy. It returns false if a leader has written
// the commit meanwhile, and true if the caller has become the leader.
func (q *commitQueue) waitForTurn(c *commit) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.hasLeader && !c.done {
		q.leaderFinished.Wait()
	}
	if c.done {
		return false
	}
	q.hasLeader = true
	return true
}

// letOthersJoin is an optimisation; see BenchmarkGroupCommit.
//
// The writers of the last group have only just been woken, and each is likely to
// commit again at once. If the new leader lets them run first, they join its
// group. Otherwise they miss it by microseconds, and wait for a whole sync.
func (q *commitQueue) letOthersJoin(leader *commit) {
	// Only a leader uses lastGroupSize, so reading it needs no mutex.
	if leader.sync && q.lastGroupSize > 1 {
		runtime.Gosched()
	}
}

// takeGroup empties the queue, and returns the commits that were in it.
func (q *commitQueue) takeGroup() []*commit {
	q.mu.Lock()
	defer q.mu.Unlock()
	group := q.waiting
	q.waiting = nil
	q.lastGroupSize = len(group)
	return group
}

// finishGroup gives each commit of the group its result, and wakes all who wait.
// One of those who have arrived since then becomes the next leader.
func (q *commitQueue) finishGroup(group []*commit, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, c := range group {
		c.done = true
		c.err = err
	}
	q.hasLeader = false
	q.leaderFinished.Broadcast()
}
