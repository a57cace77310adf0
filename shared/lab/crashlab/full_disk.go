package crashlab

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/terrace/shared/simdisk"
)

// fullDisks returns an experiment for each write or preallocation: the disk
// fills up one byte into it, and nobody makes room.
func (l *lab) fullDisks(seed uint64, ops []simdisk.Op) (experiments []experiment) {
	for i, op := range ops {
		if op.Kind == simdisk.Write || op.Kind == simdisk.Preallocate {
			c := Case{Sweep: FullDisk, Workload: seed, At: i + 1}
			experiments = append(experiments, experiment{c, func() *Failure { return l.fullDisk(c, op) }})
		}
	}
	return experiments
}

func (l *lab) fullDisk(c Case, target simdisk.Op) *Failure {
	w := newWorkload(l.subject, c.Workload)
	count := 0
	var history trace
	lastWritten := "" // the write that fails may be a later one, if this one was empty
	err := w.run(func(op simdisk.Op) error {
		verdict := l.sabotage(op)
		count++
		if c.At-8 < count && count <= c.At {
			history.add(count, op, verdict, w.doing)
		}
		if op.Kind == simdisk.Write {
			lastWritten = op.Path
		}
		if count == c.At {
			w.disk.SetCapacity(w.disk.Used() + 1)
		}
		return verdict
	})

	failure := l.afterFilling(w, err, lastWritten)
	if failure != nil {
		failure.Case = c
		failure.Trace = history
		failure.Story = []string{fmt.Sprintf("The disk fills up in operation %d, %v, and stays full.", c.At, target)}
	}
	return failure
}

// afterFilling checks a workload that a full disk has ended with err.
func (l *lab) afterFilling(w *workload, err error, lastWritten string) *Failure {
	broken := func(problem, survived string) *Failure {
		return &Failure{Problem: problem, promise: w.promise, survived: survived}
	}
	if err != nil && !errors.Is(err, simdisk.ErrFull) {
		return broken("the error does not say that the disk is full: "+err.Error(), "(not looked at)")
	}
	if w.store != nil {
		_ = w.store.Close() // it repeats the error
	}

	// The power may fail before anybody comes to look, or it may not.
	for _, disk := range []*simdisk.Disk{w.disk.AfterCrash(simdisk.Loss{}), w.disk} {
		// Before the first commit there may be no database to read.
		if len(w.states) > 1 {
			got, err := l.lookWithoutWriting(disk)
			if err != nil || !w.allows(got) {
				return broken("ReadOnly does not give what was acknowledged", outcome(got, err))
			}
		}
		if err := l.openWhileFull(disk, lastWritten); err != nil {
			return broken(err.Error(), "(not looked at)")
		}
		disk.SetCapacity(0) // somebody makes room
		if failure := l.recover(disk, w.promise, nil); failure != nil {
			return failure
		}
	}
	return nil
}

// lookWithoutWriting reads everything under ReadOnly, and fails on any try to write.
func (l *lab) lookWithoutWriting(disk *simdisk.Disk) (state, error) {
	var tried error
	disk.SetHook(func(op simdisk.Op) error {
		if !op.OnlyReads() {
			tried = fmt.Errorf("it tried to %v", op)
		}
		return tried
	})
	got, err := l.lookAs(Mode{ReadOnly: true}, disk)
	return got, errors.Join(err, tried)
}

// openWhileFull checks that Open fails, if at all, only for lack of room, and
// that it does not ask for room while a half-written table takes some up.
func (l *lab) openWhileFull(disk *simdisk.Disk, lastWritten string) error {
	var tooSoon error
	written := false
	disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == simdisk.Write && !written {
			written = true
			names, _ := disk.List(dir) // a failure here would fail Open too
			if filepath.Ext(lastWritten) == ".sst" && slices.Contains(names, filepath.Base(lastWritten)) {
				tooSoon = fmt.Errorf("the next Open wrote to %s before it had removed the half-written %s", op.Path, lastWritten)
			}
		}
		return l.sabotage(op)
	})
	_, err := l.look(disk)
	if err != nil && !errors.Is(err, simdisk.ErrFull) {
		return fmt.Errorf("the next Open failed, and not for lack of room: %w", err)
	}
	return tooSoon
}
