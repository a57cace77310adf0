package engine

import (
	"fmt"
	"sync"
)

// A QueueUnderTest is a commitQueue without a DB. It exists only for the tests. Each of its
// commits has a name, which stands in for the payload.
type QueueUnderTest struct {
	queue *commitQueue
}

// NewQueueUnderTest returns a queue whose leaders call write with the names in their group.
func NewQueueUnderTest(write func(names []string) error, trace func(Event)) QueueUnderTest {
	queue := newCommitQueue(func(group []*commit) error {
		var names []string
		for _, c := range group {
			names = append(names, string(c.payload))
		}
		return write(names)
	})
	queue.trace = trace
	return QueueUnderTest{queue: queue}
}

// Submit submits a commit with the given name.
func (q QueueUnderTest) Submit(name string) error {
	return q.queue.submit(&commit{payload: []byte(name), sync: true})
}

// SubmitUnsynced is Submit for a commit that asks for no sync.
func (q QueueUnderTest) SubmitUnsynced(name string) error {
	return q.queue.submit(&commit{payload: []byte(name)})
}

// Mutex returns the queue's mutex.
func (q QueueUnderTest) Mutex() *sync.Mutex {
	return &q.queue.mu
}

// LastGroupSize returns what letOthersJoin goes by.
func (q QueueUnderTest) LastGroupSize() int {
	return q.queue.lastGroupSize
}

// A QueueStep is a call of one of the queue's methods.
type QueueStep struct {
	Name string
	Run  func()
}

// LeaderSteps returns the steps of one leader, and a function that describes how far they have got.
func (q QueueUnderTest) LeaderSteps() (steps []QueueStep, describe func() string) {
	c := &commit{}
	describe = func() string {
		const format = "waiting: %d, hasLeader: %v, lastGroupSize: %d, done: %v, err: %v"
		return fmt.Sprintf(format, len(q.queue.waiting), q.queue.hasLeader, q.queue.lastGroupSize, c.done, c.err)
	}
	steps = []QueueStep{
		{"join", func() { q.queue.join(c) }},
		{"waitForTurn", func() { q.queue.waitForTurn(c) }},
		{"takeGroup", func() { q.queue.takeGroup() }},
		{"finishGroup", func() { q.queue.finishGroup([]*commit{c}, ErrClosed) }},
		{"waitForTurn of a commit that is done", func() { q.queue.waitForTurn(c) }},
	}
	return steps, describe
}
