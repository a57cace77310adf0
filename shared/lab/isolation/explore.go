package isolation

import (
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// MaxInterleavings is the most that explore runs for each protocol.
const MaxInterleavings = 10_000

// Exploration is what came of many interleavings under one protocol.
type Exploration struct {
	Runs, Serializable int
	Blocked, Aborted   int // runs in which somebody waited; in which somebody was aborted

	// If any run was not serializable: the simplest such, and the verdict on it.
	Shortest Schedule
	Verdict  Verdict
}

// Explore runs a program in each of the given orders, on every core. It calls
// tick, if that is not nil, after each run.
func (l Lab) Explore(p Protocol, program Program, each iter.Seq[Order], tick func()) (e Exploration, err error) {
	type summary struct {
		serializable, blocked, aborted bool
		err                            error
	}
	orders := slices.Collect(each)
	runs := make([]summary, len(orders))
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() error {
			for i := worker; i < len(orders); i += workers {
				o, err := l.Run(p, program.Schedule(orders[i]))
				runs[i] = (summary{o.Verdict.Serializable, o.Waited(), o.Timeline.Aborts() > 0, err})
				if err != nil {
					break
				}
				if tick != nil {
					tick()
				}
			}
			return nil
		})
	}
	_ = group.Wait() // errors are in runs, so that the first is the same every time

	var simplest Order
	for i, run := range runs {
		if run.err != nil {
			return e, run.err
		}
		e.Runs++
		e.Serializable = e.Serializable + one(run.serializable)
		e.Blocked = e.Blocked + one(run.blocked)
		e.Aborted = e.Aborted + one(run.aborted)
		if !run.serializable && (simplest == nil || orders[i].switches() < simplest.switches()) {
			simplest = orders[i]
		}
	}
	if simplest != nil {
		e.Shortest, e.Verdict, err = l.shrink(p, program, simplest)
	}
	return e, err
}

// shrink leaves out each client without whom the run still goes wrong.
func (l Lab) shrink(p Protocol, program Program, order Order) (Schedule, Verdict, error) {
	for client := range program.Clients {
		fewer := slices.DeleteFunc(slices.Clone(order), func(c int) bool { return c == client })
		if o, err := l.Run(p, program.Schedule(fewer)); err == nil && !o.Verdict.Serializable {
			order = fewer
		}
	}
	o, err := l.Run(p, program.Schedule(order))
	return program.Schedule(order), o.Verdict, err
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
