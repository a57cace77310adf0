package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime/pprof"
	"time"

	"golang.org/x/sync/errgroup"
)

// A trial is one run of one workload on one engine.
type trial struct {
	name       string // the workload's
	engine     contender
	dir        string // where the database lies
	keys       int    // the value of --keys, from which each workload takes its size
	profileDir string // the value of --profile
}

// withStore opens the database, calls measure, and closes it again.
func (t trial) withStore(mode syncMode, measure func(s store) (float64, error)) (float64, error) {
	s, err := t.engine.open(t.dir, mode)
	if err != nil {
		return 0, err
	}
	figure, err := measure(s)
	return figure, errors.Join(err, s.Close())
}

// A worker does the operations that are numbered from first up to, but not including, end.
type worker func(first, end int) error

// rate shares count operations among goroutines, and returns how many were done
// in a second. This is the only part of a trial that is timed or profiled.
func (t trial) rate(count, goroutines int, work worker) (float64, error) {
	stopProfile, err := t.startProfile()
	if err != nil {
		return 0, err
	}

	start := time.Now()
	var group errgroup.Group
	for g := range goroutines {
		first := count * g / goroutines
		end := count * (g + 1) / goroutines
		group.Go(func() error {
			return work(first, end)
		})
	}
	err = group.Wait()
	elapsed := time.Since(start)

	return float64(count) / elapsed.Seconds(), errors.Join(err, stopProfile())
}

// startProfile starts a CPU profile, if one is wanted, and returns the function that ends it.
func (t trial) startProfile() (func() error, error) {
	if t.profileDir == "" || t.engine.name != terraceName {
		return func() error { return nil }, nil
	}

	file, err := os.Create(filepath.Join(t.profileDir, t.name+".prof"))
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}

	stop := func() error {
		pprof.StopCPUProfile()
		return file.Close()
	}
	return stop, nil
}
