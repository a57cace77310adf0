package lock

import "sync"

// A few promises are about how much work the manager does, which its callers cannot
// see. The functions here exist only to show that to the tests.

// RegisteredKeys returns the keys that a release of o's locks will visit.
func (o *Owner) RegisteredKeys() []string {
	return o.lockAcquiredKeys
}

// LockTableSize returns the number of entries in the lock table.
func (m *TransactionManager) LockTableSize() int {
	return len(m.keyVsLocksAcquiredMap)
}

// UnregisterKeys makes o forget its keys, although they stay locked.
func (o *Owner) UnregisterKeys() {
	o.lockAcquiredKeys = nil
}

// PeakTableSize returns what shrinkTable goes by.
func (m *TransactionManager) PeakTableSize() int {
	return m.peakTableSize
}

// TryAcquire calls tryAcquire.
func (m *TransactionManager) TryAcquire(owner *Owner, claim Claim) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.tryAcquire(owner, claim)
}

// ConflictingHolders returns the IDs of the owners that conflictingHolders lists. It then
// overwrites that list, as any caller may.
func (m *TransactionManager) ConflictingHolders(owner *Owner, claim Claim) []uint64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	var ids []uint64
	holders := m.conflictingHolders(owner, claim)
	for i, holder := range holders {
		ids = append(ids, holder.ID)
		holders[i] = &Owner{}
	}
	return ids
}

// Mutex returns the manager's mutex.
func (m *TransactionManager) Mutex() *sync.Mutex {
	return &m.mu
}

// QueueCount returns the number of keys that have a wait queue.
func (m *TransactionManager) QueueCount() int {
	return len(m.queues)
}

// AllInTheWay returns the IDs of the owners that allInTheWay lists.
func (m *TransactionManager) AllInTheWay(owner *Owner) []uint64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	var ids []uint64
	for _, blocker := range m.allInTheWay(owner) {
		ids = append(ids, blocker.ID)
	}
	return ids
}

// EnqueueUnchecked makes an owner wait, with no search for a deadlock.
func (m *TransactionManager) EnqueueUnchecked(owner *Owner, claim Claim) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.enqueue(owner, claim)
}

// GiveUpOldRequest calls giveUp for a request whose wait is over.
func (m *TransactionManager) GiveUpOldRequest() {
	m.giveUp(&request{owner: &Owner{}}, errAbandoned)
}

// Request lets a test hold a request.
type Request = request

// GrantOrEnqueue calls grantOrEnqueue.
func (m *TransactionManager) GrantOrEnqueue(owner *Owner, claim Claim) (*Request, error) {
	return m.grantOrEnqueue(owner, claim)
}

// GiveUp calls giveUp.
func (m *TransactionManager) GiveUp(r *Request, err error) {
	m.giveUp(r, err)
}

// Peek returns the request's first blocker, its channel and its result.
func (r *request) Peek() (firstBlocker *Owner, over <-chan struct{}, err error) {
	return r.firstBlocker, r.over, r.err
}

// ResultAtWaking aborts a request, and returns what its err is when its channel is closed.
// Closing a nil channel panics, which stops abort at that very point.
func (m *TransactionManager) ResultAtWaking(r *Request, cause error) (err error) {
	defer func() {
		_ = recover()
		err = r.err
	}()
	r.over = nil
	m.abort(r, cause)
	return nil
}

// Refusals returns the manager's own map of refusals.
func (m *TransactionManager) Refusals() map[Mode]error {
	return m.refusals
}

// SearchForDeadlock looks for a cycle through an owner, and counts the owners that it visits.
func (m *TransactionManager) SearchForDeadlock(owner *Owner) (found bool, visited int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	seen := map[*Owner]bool{}
	cycle := m.findPath(owner, owner, seen)
	return cycle != nil, len(seen)
}

// FindPath calls findPath.
func (m *TransactionManager) FindPath(from, goal *Owner, seen map[*Owner]bool) []*Owner {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.findPath(from, goal, seen)
}

// ClaimsOf calls claimsOf.
func (m *TransactionManager) ClaimsOf(owner *Owner) []Claim {
	return m.claimsOf(owner)
}
