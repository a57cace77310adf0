package lock

// Inspect returns the present state.
func (m *TransactionManager) Inspect() State {
	m.mu.Lock()
	defer m.mu.Unlock()
	return State{Held: m.heldKeys()}
}
