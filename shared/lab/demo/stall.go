package demo

import (
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
)

// Stall lets a script freeze one write on its way to the disk, and do other
// things meanwhile. A script that says STALL must also say RESUME:
//
//	STALL
//	WRITER: PUT b 2 → blocked → ok
//	READER: GET a
//	RESUME
type Stall struct {
	env     shell.Env
	armed   bool          // STALL has been given, and has caught nothing yet
	resumed chan struct{} // RESUME closes it
}

// AddStall gives a machine STALL and RESUME. They catch the sync of a WAL.
func AddStall(env shell.Env, machine *shell.Machine) *Stall {
	s := &Stall{env: env}
	env.Sim.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Sync, ".wal") {
			s.Here("the disk has stalled")
		}
		return nil
	})
	machine.Add(Action("STALL", s.arm), Action("RESUME", s.resume))
	return s
}

// Here is a place at which a write can be caught. The first write to reach
// such a place after STALL waits until RESUME.
func (s *Stall) Here(why string) {
	if s.armed {
		s.armed = false
		s.env.Wait(s.resumed, why)
	}
}

func (s *Stall) arm() error {
	s.armed = true
	s.resumed = make(chan struct{})
	return nil
}

func (s *Stall) resume() error {
	s.armed = false
	close(s.resumed)
	return nil
}
