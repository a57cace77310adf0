package crashlab

import (
	"errors"
	"fmt"

	"example.com/terrace/shared/simdisk"
)

// A fault is a way for an operation to fail.
type fault struct {
	err     error
	forGood bool
	story   string
}

var faults = []fault{
	{simdisk.ErrIO, false, "fails once"},
	{simdisk.ErrIO, true, "fails, and so does every later one"},
	{simdisk.ErrFull, false, "lands by half, as the disk is full"},
}

// failures returns an experiment for each way in which each operation can fail.
func (l *lab) failures(seed uint64, ops []simdisk.Op) (experiments []experiment) {
	for i, op := range ops {
		for way, f := range faults {
			if op.Kind == simdisk.Write || !errors.Is(f.err, simdisk.ErrFull) {
				c := Case{Sweep: Failures, Workload: seed, At: i + 1, Way: way}
				experiments = append(experiments, experiment{c, func() *Failure { return l.failure(c, op, f) }})
			}
		}
	}
	return experiments
}

func (l *lab) failure(c Case, target simdisk.Op, f fault) *Failure {
	w := newWorkload(l.subject, c.Workload)
	count := 0
	var history trace
	err := w.run(func(op simdisk.Op) error {
		verdict := l.sabotage(op)
		count++
		if c.At-8 < count && count <= c.At {
			history.add(count, op, verdict, w.doing)
		}
		if count == c.At || count > c.At && f.forGood {
			return f.err
		}
		return verdict
	})

	failure := l.afterFault(w, err, target, f)
	if failure != nil {
		failure.Case = c
		failure.Trace = history
		failure.Story = []string{fmt.Sprintf("Operation %d, %v, %s.", c.At, target, f.story)}
	}
	return failure
}

// afterFault checks a workload that a fault has ended with err, or has not.
func (l *lab) afterFault(w *workload, err error, target simdisk.Op, f fault) *Failure {
	broken := func(problem string) *Failure {
		return &Failure{Problem: problem, promise: w.promise, survived: "(not looked at)"}
	}
	mustNotice := target.Kind == simdisk.Write || target.Kind == simdisk.Sync || target.Kind == simdisk.SyncDir
	if !errors.Is(err, f.err) && (err != nil || mustNotice) {
		return broken(fmt.Sprintf("the failure was not reported; the workload ended with: %v", err))
	}

	w.disk.SetHook(l.sabotage) // the cause is mended
	if w.store != nil {
		if err := w.store.Put(keyOf(0), []byte("refused")); !errors.Is(err, f.err) {
			return broken(fmt.Sprintf("the error did not stick; the next write gave: %v", err))
		}
		if got, err := l.subject.read(w.store); err != nil || !w.allows(got) {
			return broken("reads did not go on; they gave " + outcome(got, err))
		}
		if err := w.store.Close(); !errors.Is(err, f.err) {
			return broken(fmt.Sprintf("Close vouched for a database that had failed; it gave: %v", err))
		}
	}
	if n := w.disk.OpenFiles(); n > 0 {
		return broken(fmt.Sprintf("%d files were left open", n))
	}

	// The power may fail before the database is reopened, or only after.
	if failure := l.recover(w.disk.AfterCrash(simdisk.Loss{}), w.promise, nil); failure != nil {
		return failure
	}
	return l.recover(w.disk, w.promise, nil)
}
