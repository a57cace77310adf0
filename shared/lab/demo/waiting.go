package demo

import (
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
)

// Mutex is a lock for exhibits. A command that waits for it shows as blocked,
// where a sync.Mutex would stop the whole script.
type Mutex struct {
	Env  shell.Env
	Name string
	held chan struct{} // closed by Unlock; nil while the lock is free
}

// Lock waits for the lock and takes it.
func (m *Mutex) Lock() {
	for m.held != nil {
		if !m.Env.Wait(m.held, "waits for "+m.Name) {
			return
		}
	}
	m.held = make(chan struct{})
}

// Unlock frees the lock.
func (m *Mutex) Unlock() {
	if m.held != nil {
		close(m.held)
		m.held = nil
	}
}

// Stall lets a script freeze one write on its way to the disk, and do other
// things meanwhile. A script that says STALL must also say RESUME.
type Stall struct {
	env   shell.Env
	armed bool
	over  chan struct{}
}

// NewStall returns a Stall that catches syncs of logs on env's disk.
func NewStall(env shell.Env) *Stall {
	s := &Stall{env: env}
	env.Sim.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Sync, ".wal") {
			s.Here("the disk has stalled")
		}
		return nil
	})
	return s
}

// Here is a place at which a write can be caught. The first to pass such a
// place after STALL waits until RESUME.
func (s *Stall) Here(why string) {
	if s.armed {
		s.armed = false
		s.env.Wait(s.over, why)
	}
}

// Commands returns STALL and RESUME.
func (s *Stall) Commands() []shell.Command {
	return []shell.Command{
		Action("STALL", func() error {
			s.armed = true
			s.over = make(chan struct{})
			return nil
		}),
		Action("RESUME", func() error {
			s.armed = false
			close(s.over)
			return nil
		}),
	}
}
