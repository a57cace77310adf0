package engine_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// These long runs bound the disk, the number of tables and the write
// amplification under workloads of many shapes.

// A keyPattern picks the key to put and the key to delete at each step of a
// workload that keeps about the given number of keys.
type keyPattern func(step, keys int, random *rand.Rand) (toPut, toDelete int)

// risingKeys adds keys at the top of the range, and deletes them at the bottom.
func risingKeys(step, keys int, _ *rand.Rand) (toPut, toDelete int) {
	return keys + step, step
}

// fallingKeys adds keys at the bottom of the range, and deletes them at the top.
func fallingKeys(step, keys int, _ *rand.Rand) (toPut, toDelete int) {
	const top = 100_000_000
	return top - keys - step, top - step
}

// randomKeys writes anywhere. Most of its deletes are of keys that never existed.
func randomKeys(_, keys int, random *rand.Rand) (toPut, toDelete int) {
	toPut = random.IntN(keys)
	toDelete = random.IntN(4 * keys)
	return toPut, toDelete
}

// hotKeys writes every key once, and from then on only the first ten.
func hotKeys(step, keys int, random *rand.Rand) (toPut, toDelete int) {
	if step < keys {
		return step, keys
	}
	toPut = random.IntN(10)
	toDelete = random.IntN(10)
	return toPut, toDelete
}

// A valueMix says how many values a workload keeps, and how large they are.
type valueMix struct {
	keys      int
	usualSize int
	rareSize  int // One value in ten has this size.
}

func TestDiskFilesAndWritingStayBoundedWhateverTheWorkload(t *testing.T) {
	patterns := map[string]keyPattern{
		"rising keys":  risingKeys,
		"falling keys": fallingKeys,
		"random keys":  randomKeys,
		"hot keys":     hotKeys,
	}
	mixes := map[string]valueMix{
		"tiny values":  {keys: scaled(50_000), usualSize: 10, rareSize: 10},
		"huge values":  {keys: scaled(320), usualSize: 100_000, rareSize: 100_000},
		"mixed values": {keys: scaled(32_000), usualSize: 10, rareSize: 3000},
	}
	for patternName, pattern := range patterns {
		for mixName, mix := range mixes {
			t.Run(patternName+", "+mixName, func(t *testing.T) {
				t.Parallel()
				steppedRun(t, func(t *testing.T, db *longRunDB) {
					runWorkload(db, pattern, mix)

					db.requireAllLiveValues()
					require.Less(t, db.Stats().WriteAmplification(), 7.0, "write amplification must stay bounded")
				})
			})
		}
	}
}

// runWorkload makes six rounds of as many steps as there are keys, and checks
// the disk after each round.
func runWorkload(db *longRunDB, pattern keyPattern, mix valueMix) {
	random := rand.New(rand.NewPCG(10, 10))
	for step := 1; step <= 6*mix.keys; step++ {
		toPut, toDelete := pattern(step, mix.keys, random)
		size := mix.usualSize
		if random.IntN(10) == 0 {
			size = mix.rareSize
		}
		db.putNumbered(toPut, size)
		db.deleteNumbered(toDelete)

		if step%mix.keys == 0 {
			db.requireBoundedDisk(2 * db.opts.MemtableSize)
		}
	}
}

func TestAnOrderedFillWritesEachTableOnce(t *testing.T) {
	steppedRun(t, func(t *testing.T, db *longRunDB) {
		for i := range scaled(100_000) {
			db.putNumbered(i, 1000)
		}

		require.Zero(t, db.Stats().Compactions, "tables with no garbage and no overlap must move down without a rewrite")
	})
}

func TestTinyTablesAreMerged(t *testing.T) {
	steppedRun(t, func(_ *testing.T, db *longRunDB) {
		for i := range scaled(5000) {
			db.putNumbered(i, 10)
			db.flush()
		}

		db.requireBoundedDisk(db.opts.MemtableSize)
		db.requireAllLiveValues()
	})
}

// Each run has time for only one step of the work that is due, so the bounds are looser here.
func TestManyShortRunsLeaveFewFilesAndLittleGarbage(t *testing.T) {
	const window = 50
	steppedRun(t, func(t *testing.T, db *longRunDB) {
		for run := range scaled(5000) {
			db.put(longRunKey(run), valueOfSize(10_000))
			db.liveSizes[run] = 10_000
			if run >= window {
				db.delete(longRunKey(run - window))
				delete(db.liveSizes, run-window)
			}
			_, err := db.Step()
			require.NoError(t, err, "Step")
			db.close()
			db.open()

			tableFiles := len(db.files(".sst"))
			require.Less(t, tableFiles, 50, "tables must not pile up, after %d runs", run)
			limit := 4*db.liveBytes() + 2*db.opts.TableSize
			require.Less(t, db.disk.Used(), limit, "garbage must not pile up, after %d runs", run)
		}
		db.requireAllLiveValues()
	})
}
