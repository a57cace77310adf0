package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"runtime/pprof"
	"time"

	"golang.org/x/sync/errgroup"
)

// rates is operations a second, by the name of the workload.
type rates map[string]float64

// measure runs count operations, shared among goroutines, and notes their rate.
func (r rates) measure(name string, count, goroutines int, worker func(from, to int) error) error {
	var group errgroup.Group
	start := time.Now()
	for g := range goroutines {
		group.Go(func() (err error) {
			pprof.Do(context.Background(), pprof.Labels("workload", name), func(context.Context) {
				err = worker(count*g/goroutines, count*(g+1)/goroutines)
			})
			return err
		})
	}
	err := group.Wait()
	r[name] = float64(count) / time.Since(start).Seconds()
	return err
}

func fill(s store, order func(int) int) func(from, to int) error {
	return func(from, to int) (err error) {
		var buf [keySize]byte
		for i := from; i < to && err == nil; i++ {
			n := 2 * order(i)
			err = s.Put(keyOf(&buf, n), valueOf(n))
		}
		return err
	}
}

// scan reads limit entries from key number first on, and checks them.
func scan(s store, first, limit, count int) error {
	var c checker
	var from, want [keySize]byte
	i := first
	err := s.Scan(keyOf(&from, 2*first), limit, func(key, value []byte) {
		c.equal(key, keyOf(&want, 2*i))
		c.equal(value, valueOf(2*i))
		i++
	})
	if err == nil && i != min(first+limit, count) {
		err = fmt.Errorf("a scan from key %d ended at %d", first, i)
	}
	return errors.Join(err, c.err)
}

func reads(r rates, s store, count int) error {
	get := func(odd int) func(from, to int) error {
		return func(from, to int) error {
			var c checker
			var buf [keySize]byte
			random := rand.New(rand.NewPCG(1, uint64(odd)))
			for range to - from {
				n := 2*random.IntN(count) + odd
				got, err := s.Get(keyOf(&buf, n))
				if err != nil {
					return err
				}
				c.equal(got, valueOf(n)[:valueSize*(1-odd)])
			}
			return c.err
		}
	}
	seeks := func(from, to int) (err error) {
		random := rand.New(rand.NewPCG(2, 2))
		for i := from; i < to && err == nil; i++ {
			err = scan(s, random.IntN(count), 11, count)
		}
		return err
	}
	return errors.Join(
		r.measure(readRandom, count/4, 1, get(0)),
		r.measure(readAbsent, count/4, 1, get(1)),
		r.measure(scanAll, count, 1, func(int, int) error { return scan(s, 0, count+1, count) }),
		r.measure(seekNext, count/10, 1, seeks),
	)
}

// keyValue runs every workload but the transfers on one engine.
func keyValue(name, dir string, count int) (rates, error) {
	r := rates{}
	with := func(sub string, sync bool, use func(store) error) error {
		s, err := engines[name](filepath.Join(dir, sub), sync)
		if err != nil {
			return err
		}
		return errors.Join(use(s), s.Close())
	}
	inOrder := func(i int) int { return i }
	atRandom := func(i int) int { return shuffled(i, count) }
	synced := func(workload string, writes, writers int) error {
		return with(workload, true, func(s store) error {
			return errors.Join(r.measure(workload, writes, writers, fill(s, inOrder)), scan(s, 0, writes+1, writes))
		})
	}
	return r, errors.Join(
		synced(syncedOne, count/250, 1),
		synced(syncedEight, count/100, 8),
		with("ordered", false, func(s store) error {
			return errors.Join(r.measure(fillOrdered, count, 1, fill(s, inOrder)), scan(s, 0, count+1, count))
		}),
		with("random", false, func(s store) error {
			return errors.Join(r.measure(fillRandom, count, 1, fill(s, atRandom)), settle(filepath.Join(dir, "random")))
		}),
		with("random", false, func(s store) error {
			return errors.Join(settle(filepath.Join(dir, "random")), reads(r, s, count))
		}),
	)
}

// settle waits until no file in dir has changed for a while. That is one test
// for "compaction has finished" that suits every engine.
func settle(dir string) error {
	for before := int64(-1); ; time.Sleep(1200 * time.Millisecond) {
		size, err := diskUse(dir)
		if err != nil || size == before {
			return err
		}
		before = size
	}
}

func diskUse(dir string) (size int64, err error) {
	err = filepath.WalkDir(dir, func(_ string, e fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if info, err := e.Info(); err == nil && !e.IsDir() { // a file may just have been deleted
			size += info.Size()
		}
		return nil
	})
	return size, err
}
