package main

// putInOrder returns a worker whose operation i puts entry i.
func putInOrder(s store) worker {
	return func(first, end int) error {
		var buf keyBuffer
		for i := first; i < end; i++ {
			if err := s.Put(buf.storedKey(i), valueOf(i, valueSize)); err != nil {
				return err
			}
		}
		return nil
	}
}

// putShuffled returns a worker that puts count entries in a random-looking order.
func putShuffled(s store, count int) worker {
	return func(first, end int) error {
		var buf keyBuffer
		for place := first; place < end; place++ {
			i := shuffled(place, count)
			if err := s.Put(buf.storedKey(i), valueOf(i, valueSize)); err != nil {
				return err
			}
		}
		return nil
	}
}

func fillInOrder(t trial) (float64, error) {
	return t.withStore(unsynced, func(s store) (float64, error) {
		rate, err := t.rate(t.keys, 1, putInOrder(s))
		if err != nil {
			return 0, err
		}
		return rate, checkHoldsExactly(s, firstEntries(t.keys))
	})
}

// fillAtRandom leaves its database ready for the read workloads.
func fillAtRandom(t trial) (float64, error) {
	rate, err := t.withStore(unsynced, func(s store) (float64, error) {
		return t.rate(t.keys, 1, putShuffled(s, t.keys))
	})
	if err != nil {
		return 0, err
	}

	// Reopening turns the WAL into a table, which may call for more compactions.
	// They are to finish here, and not while reads are being timed.
	return t.withStore(unsynced, func(s store) (float64, error) {
		if err := checkHoldsExactly(s, firstEntries(t.keys)); err != nil {
			return 0, err
		}
		return rate, settle(t.dir)
	})
}

// syncedWrites returns a workload in which each put waits for the disk. prepare
// runs before the clock starts.
func syncedWrites(writers int, prepare func(store) error) func(trial) (float64, error) {
	return func(t trial) (float64, error) {
		// Several writers share their syncs, so they get through more writes.
		count := t.keys / 250
		if writers > 1 {
			count = t.keys / 100
		}
		return t.withStore(synced, func(s store) (float64, error) {
			if err := prepare(s); err != nil {
				return 0, err
			}
			rate, err := t.rate(count, writers, putInOrder(s))
			if err != nil {
				return 0, err
			}
			return rate, checkHoldsExactly(s, firstEntries(count))
		})
	}
}

// leaveNew prepares nothing, so that the writes go to an engine's first WAL file.
func leaveNew(store) error { return nil }

// warmUpWAL takes an engine through several WAL files, and leaves no data behind.
// From then on Pebble writes over its old WALs, which makes a sync cheaper, since
// the file's size does not change.
func warmUpWAL(s store) error {
	const size = 8 << 10
	const memtables = 5.5 // The last one is half empty, so the run need not wait for a flush.
	key := []byte("warm-up")

	for i := range int(memtables * memtableSize / size) {
		if err := s.Put(key, valueOf(i, size)); err != nil {
			return err
		}
	}
	return s.Delete(key)
}
