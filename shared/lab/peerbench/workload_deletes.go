package main

import "errors"

// In these two workloads, nearly all that is written is deleted again.

const (
	queueLength     = 10
	windowValueSize = 1000
)

// queueOfTen keeps a queue at the same length, and returns the rate of its pops.
// Each pop has to get past the tombstones of those before it.
func queueOfTen(t trial) (float64, error) {
	return t.withStore(unsynced, func(s store) (float64, error) {
		push := putInOrder(s)
		if err := push(0, queueLength); err != nil {
			return 0, err
		}

		return t.rate(t.keys/100, 1, func(first, end int) error {
			for head := first; head < end; head++ {
				tail := head + queueLength
				if err := push(tail, tail+1); err != nil {
					return err
				}
				if err := pop(s, head); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// pop finds the first entry with a new iterator, checks that it is head, and deletes it.
func pop(s store, head int) error {
	want := entries{first: head, end: head + 1, valueSize: valueSize}
	if err := checkScan(s, nil, 1, want); err != nil {
		return err
	}
	var buf keyBuffer
	return s.Delete(buf.storedKey(head))
}

// slidingWindow keeps only the newest entries of many. It returns the disk use
// for each byte of them, once that has settled.
func slidingWindow(t trial) (float64, error) {
	window := t.keys / 50
	puts := 20 * window

	s, err := t.engine.open(t.dir, unsynced)
	if err != nil {
		return 0, err
	}
	err = slide(s, t.dir, window, puts)
	if err := errors.Join(err, s.Close()); err != nil {
		return 0, err
	}

	// This comes after Close, since Badger's open files are far longer than their content.
	size, err := diskUse(t.dir)
	if err != nil {
		return 0, err
	}
	liveBytes := window * (keySize + windowValueSize)
	return float64(size) / float64(liveBytes), nil
}

// slide puts rising keys, and with each deletes the one that is window keys before it.
func slide(s store, dir string, window, puts int) error {
	var buf keyBuffer
	for i := range puts {
		if err := s.Put(buf.storedKey(i), valueOf(i, windowValueSize)); err != nil {
			return err
		}
		if i < window {
			continue
		}
		if err := s.Delete(buf.storedKey(i - window)); err != nil {
			return err
		}
	}

	if err := settle(dir); err != nil {
		return err
	}
	return checkHoldsExactly(s, entries{first: puts - window, end: puts, valueSize: windowValueSize})
}
