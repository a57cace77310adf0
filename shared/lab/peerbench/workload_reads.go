package main

import (
	"fmt"
	"math/rand/v2"
)

// A readTest reads a database that holds t.keys entries, and returns its rate.
type readTest func(t trial, s store) (float64, error)

// readWorkload runs a test on the database that the random fill has left.
func readWorkload(test readTest) func(trial) (float64, error) {
	return func(t trial) (float64, error) {
		return t.withStore(unsynced, func(s store) (float64, error) {
			return test(t, s)
		})
	}
}

// rateAtRandom times count calls of read, each for a random entry. Some untimed
// calls come first, which fill the caches of the new process.
func rateAtRandom(t trial, count int, read func(i int) error) (float64, error) {
	random := rand.New(rand.NewPCG(1, 2))
	work := func(first, end int) error {
		for range end - first {
			if err := read(random.IntN(t.keys)); err != nil {
				return err
			}
		}
		return nil
	}

	warmUps := t.keys / 20
	if err := work(0, warmUps); err != nil {
		return 0, err
	}
	return t.rate(count, 1, work)
}

func readAtRandom(t trial, s store) (float64, error) {
	var buf keyBuffer
	return rateAtRandom(t, t.keys/5, func(i int) error {
		value, err := s.Get(buf.storedKey(i))
		if err != nil {
			return err
		}
		return checkBytes(value, valueOf(i, valueSize))
	})
}

func readAbsent(t trial, s store) (float64, error) {
	var buf keyBuffer
	return rateAtRandom(t, t.keys/2, func(i int) error {
		key := buf.absentKey(i)
		found, err := s.Has(key)
		if err != nil {
			return err
		}
		if found {
			return fmt.Errorf("found %s, which was never written", key)
		}
		return nil
	})
}

func seekAtRandom(t trial, s store) (float64, error) {
	const entriesPerSeek = 11
	var buf keyBuffer
	return rateAtRandom(t, t.keys/10, func(first int) error {
		end := min(first+entriesPerSeek, t.keys)
		want := entries{first: first, end: end, valueSize: valueSize}
		return checkScan(s, buf.storedKey(first), entriesPerSeek, want)
	})
}

// scanAll times whole scans, after an untimed one.
func scanAll(t trial, s store) (float64, error) {
	const scans = 3
	if err := checkHoldsExactly(s, firstEntries(t.keys)); err != nil {
		return 0, err
	}

	scansPerSecond, err := t.rate(scans, 1, func(first, end int) error {
		for range end - first {
			if err := checkHoldsExactly(s, firstEntries(t.keys)); err != nil {
				return err
			}
		}
		return nil
	})
	return scansPerSecond * float64(t.keys), err
}
