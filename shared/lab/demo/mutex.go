package demo

import "example.com/terrace/shared/shell"

// Mutex is a lock for exhibits. A command that waits for it shows as blocked,
// where a sync.Mutex would stop the whole script.
type Mutex struct {
	Env  shell.Env
	Name string

	unlocked chan struct{} // Unlock closes it. It is nil while the lock is free.
}

// Lock waits for the lock and takes it.
func (m *Mutex) Lock() {
	for m.unlocked != nil {
		stillRunning := m.Env.Wait(m.unlocked, "waits for "+m.Name)
		if !stillRunning {
			return
		}
	}
	m.unlocked = make(chan struct{})
}

// Unlock frees the lock.
func (m *Mutex) Unlock() {
	if m.unlocked != nil {
		close(m.unlocked)
		m.unlocked = nil
	}
}
