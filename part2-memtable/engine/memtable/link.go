package memtable

import "sync/atomic"

// A link leads to the next node on one level. Its zero value leads to nil.
//
// It is an atomic pointer. In Go, a goroutine that loads such a pointer also sees
// everything that was written before the pointer was stored.
type link struct {
	to atomic.Pointer[node]
}

// Only tests set these. With them a test counts the steps of a search, or stops one
// goroutine at an exact point and lets another run.
var (
	beforeLoad func()
	afterStore func()
)

// Load returns the node that the link leads to, or nil at the end of the level.
func (l *link) Load() *node {
	if beforeLoad != nil {
		beforeLoad()
	}
	return l.to.Load()
}

// Store makes the link lead to n.
func (l *link) Store(n *node) {
	l.to.Store(n)
	if afterStore != nil {
		afterStore()
	}
}
