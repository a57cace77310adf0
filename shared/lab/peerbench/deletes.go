package main

import (
	"errors"
	"fmt"
	"path/filepath"
)

const (
	windowValueSize = 1000
	queueLength     = 10
)

// deletes runs the workloads in which nearly all that is written is deleted again.
func deletes(name, dir string, count int) (rates, error) {
	r := rates{}
	err := slidingWindow(r, name, filepath.Join(dir, "window"), count/50)
	if err != nil {
		return nil, err
	}
	return r, queueOfTen(r, name, filepath.Join(dir, "queue"), count/100)
}

func windowValue(n int) []byte { return noise[n%60_000:][:windowValueSize] }

// slidingWindow puts rising keys, and with each deletes the one that is window
// keys before it. It notes the disk use once that has settled.
func slidingWindow(r rates, name, dir string, window int) error {
	s, err := engines[name](dir, false)
	if err != nil {
		return err
	}
	puts := 20 * window
	var buf [keySize]byte
	for i := 0; i < puts && err == nil; i++ {
		err = s.Put(keyOf(&buf, i), windowValue(i))
		if err == nil && i >= window {
			err = s.Delete(keyOf(&buf, i-window))
		}
	}
	err = errors.Join(err, settle(dir), checkWindow(s, puts-window, puts), s.Close())
	if err != nil {
		return err
	}
	// Only after Close, since Badger's open files are far longer than their content.
	size, err := diskUse(dir)
	r[windowSpace] = float64(size) / float64(window*(keySize+windowValueSize))
	return err
}

// checkWindow checks that the store holds the keys from first up to end, and no others.
func checkWindow(s store, first, end int) error {
	var c checker
	var want [keySize]byte
	next := first
	err := s.Scan(nil, end, func(key, value []byte) {
		c.equal(key, keyOf(&want, next))
		c.equal(value, windowValue(next))
		next++
	})
	if next != end {
		err = errors.Join(err, fmt.Errorf("the window ends at key %d, not %d", next, end))
	}
	return errors.Join(err, c.err)
}

// queueOfTen pushes a key, finds the first with a new iterator, and deletes that.
func queueOfTen(r rates, name, dir string, pops int) error {
	s, err := engines[name](dir, false)
	if err != nil {
		return err
	}
	var buf [keySize]byte
	push := func(i int) error { return s.Put(keyOf(&buf, i), valueOf(i)) }
	pop := func(i int) error {
		var head []byte
		err := s.Scan(nil, 1, func(key, _ []byte) { head = append(head, key...) })
		var c checker
		c.equal(head, keyOf(&buf, i))
		return errors.Join(err, c.err, s.Delete(head))
	}

	for i := range queueLength {
		err = errors.Join(err, push(i))
	}
	measured := r.measure(queueRate, pops, 1, func(int, int) error {
		for i := range pops {
			if err := errors.Join(push(queueLength+i), pop(i)); err != nil {
				return err
			}
		}
		return nil
	})
	return errors.Join(err, measured, s.Close())
}
