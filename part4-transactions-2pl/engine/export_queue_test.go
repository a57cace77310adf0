package engine

import "sync"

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

// LastGroupSize returns what letOthersJoin goes by.
func (q QueueUnderTest) LastGroupSize() int {
	return q.queue.lastGroupSize
}

// StepsWithoutMutex makes a leader's steps one by one, and names those of which takesMutex
// says that they do not lock the queue's mutex.
func (q QueueUnderTest) StepsWithoutMutex(takesMutex func(*sync.Mutex, func()) bool) []string {
	var names []string
	step := func(name string, call func()) {
		if !takesMutex(&q.queue.mu, call) {
			names = append(names, name)
		}
	}
	c := &commit{}
	step("join", func() { q.queue.join(c) })
	step("waitForTurn", func() { q.queue.waitForTurn(c) })
	step("takeGroup", func() { q.queue.takeGroup() })
	step("finishGroup", func() { q.queue.finishGroup([]*commit{c}, nil) })
	return names
}
