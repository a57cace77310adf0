package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/shared/simdisk"
)

// The tests here do not only ask whether answers are right. They count what the
// engine keeps and what it pays over a long run, and put a bound on that.
var fullSize = flag.Bool("full-size", false, "make the long runs with the default options, and 16 times the data")

// scaled is an amount that suits the default options, or a sixteenth of it.
func scaled(amount int) int {
	if *fullSize {
		return amount
	}
	return amount / 16
}

// A longRun is a DB with its background work on, and a record of what is live in it.
type longRun struct {
	*rig
	sizes map[int]int // the size of each live value, by the number of its key
	zeros []byte
}

// runLong runs a test in a synctest bubble, where it can wait for the workers.
func runLong(t *testing.T, test func(r *longRun)) {
	synctest.Test(t, func(t *testing.T) {
		size := int64(scaled(4 << 20))
		opts := engine.Options{MemtableSize: size, TableSize: size}
		test(&longRun{rig: newRig(t, opts), sizes: map[int]int{}, zeros: make([]byte, 1<<20)})
	})
}

func (r *longRun) put(i, size int) {
	r.must(r.Put(longKey(i), r.zeros[:size]))
	r.sizes[i] = size
}

func (r *longRun) delete(i int) {
	r.must(r.Delete(longKey(i)))
	delete(r.sizes, i)
}

func longKey(i int) []byte { return fmt.Appendf(nil, "key%09d", i) }

func (r *longRun) liveBytes() (live int64) {
	for _, size := range r.sizes {
		live += int64(len(longKey(0)) + size)
	}
	return live
}

// requireBounded waits for the background work to settle. Then the disk may hold
// twice the live data, and an allowance for the log and for small change.
func (r *longRun) requireBounded(allowance int64) {
	r.t.Helper()
	synctest.Wait()
	live := r.liveBytes()
	require.LessOrEqual(r.t, r.disk.Used(), 2*live+allowance, "bytes on the disk, for %d live bytes", live)

	fullTables := r.disk.Used() / r.opts.TableSize
	require.LessOrEqual(r.t, int64(len(r.files(".sst"))), 16+8*fullTables, "tables, for %d live bytes", live)
}

func (r *longRun) requireAllThere() {
	r.t.Helper()
	for i, size := range r.sizes {
		value, err := r.Get(longKey(i))
		r.must(err)
		require.Equal(r.t, size, len(value), "the size of value %d", i)
	}
}

func TestASlidingWindowTakesAtMostTwiceItsLiveData(t *testing.T) {
	runLong(t, func(r *longRun) {
		window := max(scaled(20_000), 5000) // in a smaller one, too few keys are sampled
		for i := range window + scaled(400_000) {
			r.put(i, 1000)
			if i >= window {
				r.delete(i - window)
			}
			if i > window && i%(window/5) == 0 {
				r.requireBounded(0)
			}
		}
		r.requireAllThere()
	})
}

func TestSpaceComesBackAfterEveryKeyIsDeleted(t *testing.T) {
	for _, size := range []int{1000, 500_000} {
		runLong(t, func(r *longRun) {
			count := scaled(300_000_000) / size
			for i := range count {
				r.put(i, size)
			}
			for i := range count {
				r.delete(i)
			}
			// There is no further write, and no Compact. The sampling may overlook
			// the last few hundred values.
			r.requireBounded(r.opts.MemtableSize + 1<<20)
		})
	}
}

func TestSpaceComesBackAfterLargeValuesAreOverwrittenBySmallOnes(t *testing.T) {
	runLong(t, func(r *longRun) {
		count := scaled(1600)
		for _, size := range []int{100_000, 1} {
			for i := range count {
				r.put(i, size)
			}
			synctest.Wait()
		}
		r.requireBounded(r.opts.MemtableSize)
		r.requireAllThere()
	})
}

func TestDiskFilesAndWritingStayBoundedWhateverTheWorkload(t *testing.T) {
	// Each shape picks the key to put and the key to delete at step i.
	shapes := map[string]func(i, keys int, random *rand.Rand) (put, deleted int){
		"rising":  func(i, keys int, _ *rand.Rand) (int, int) { return keys + i, i },
		"falling": func(i, keys int, _ *rand.Rand) (int, int) { return 1e8 - keys - i, 1e8 - i },
		"random":  func(_, keys int, random *rand.Rand) (int, int) { return random.IntN(keys), random.IntN(4 * keys) },
		"hot": func(i, keys int, random *rand.Rand) (int, int) {
			if i < keys {
				return i, keys
			}
			return random.IntN(10), random.IntN(10)
		},
	}
	values := map[string]struct{ keys, usualSize, everyTenthSize int }{
		"tiny":  {scaled(50_000), 10, 10},
		"huge":  {scaled(320), 100_000, 100_000},
		"mixed": {scaled(32_000), 10, 3000},
	}
	for shapeName, shape := range shapes {
		for valueName, value := range values {
			t.Run(shapeName+" keys, "+valueName+" values", func(t *testing.T) {
				t.Parallel()
				runLong(t, func(r *longRun) {
					random := rand.New(rand.NewPCG(10, 10))
					for i := 1; i <= 6*value.keys; i++ {
						put, deleted := shape(i, value.keys, random)
						size := value.usualSize
						if random.IntN(10) == 0 {
							size = value.everyTenthSize
						}
						r.put(put, size)
						r.delete(deleted)
						if i%value.keys == 0 {
							r.requireBounded(2 * r.opts.MemtableSize)
						}
					}
					r.requireAllThere()
					require.Less(r.t, r.Stats().WriteAmplification(), 7.0, "bytes written for each byte given")
				})
			})
		}
	}
}

func TestTinyTablesAreMerged(t *testing.T) {
	runLong(t, func(r *longRun) {
		for i := range scaled(5000) {
			r.put(i, 10)
			r.must(r.Flush())
		}
		r.requireBounded(r.opts.MemtableSize)
		r.requireAllThere()
	})
}

// Each Close cuts the background work short, so the bounds are looser.
func TestManyShortRunsLeaveFewFilesAndLittleGarbage(t *testing.T) {
	runLong(t, func(r *longRun) {
		const window = 50
		for i := range scaled(5000) {
			r.put(i, 10_000)
			if i >= window {
				r.delete(i - window)
			}
			r.must(r.Close())
			r.open()
			require.Less(t, len(r.files(".sst")), 50, "tables after %d runs", i)
			require.Less(t, r.disk.Used(), 4*r.liveBytes()+2*r.opts.TableSize, "bytes after %d runs", i)
		}
		r.requireAllThere()
	})
}

func TestAnOrderedFillWritesEachTableOnce(t *testing.T) {
	runLong(t, func(r *longRun) {
		for i := range scaled(100_000) {
			r.put(i, 1000)
		}
		synctest.Wait()
		require.Zero(t, r.Stats().Compactions, "there is no garbage and no overlap, so tables should only move")
	})
}

func TestAFlushDropsTheTombstonesThatFiltersRuleOut(t *testing.T) {
	r := newRig(t, manual)
	for i := range 2000 {
		r.must(r.Put(key(2*i), nil))
	}
	r.must(r.Compact())
	for i := range 2000 {
		r.must(r.Delete(key(2*i + 1)))
	}
	r.must(r.Flush())
	levels := r.Stats().Levels
	require.Less(t, levels[0].Bytes, levels[1].Bytes/20, "the bytes of tombstones for keys that never existed")
}

func TestOneHugeWriteDoesNotStayInMemory(t *testing.T) {
	runLong(t, func(r *longRun) {
		r.must(r.Put([]byte("huge"), make([]byte, 4*r.opts.MemtableSize)))
		synctest.Wait()
		require.Zero(t, r.Stats().MemtableBytes)
	})
}

func TestAHugeValueGoesIfItIsOverwrittenWhileItIsBeingFlushed(t *testing.T) {
	runLong(t, func(r *longRun) {
		_, resume := r.disk.StallNext(simdisk.Sync, ".sst")
		r.must(r.Put(longKey(1), make([]byte, 10*r.opts.MemtableSize)))
		synctest.Wait()
		r.put(1, 1)
		resume()
		r.requireBounded(r.opts.MemtableSize)
	})
}

// Among 64 keys there are some that are sampled, and some that are not.
func TestALargeValueThatIsHiddenAlreadyIsNotCountedAgain(t *testing.T) {
	runLong(t, func(r *longRun) {
		for hot := range 64 {
			r.put(hot, 50_000)
		}
		for i := range 14 {
			r.put(1000+i, 1<<20) // so much live data that those may stay
		}
		r.must(r.Compact())

		before := r.Stats()
		for range 20 {
			for hot := range 64 {
				r.put(hot, 10)
			}
			synctest.Wait()
		}
		require.LessOrEqual(t, r.Stats().Flushes-before.Flushes, int64(1), "only the first round hides anything")
	})
}

func TestWhatAHotKeyHidesIsCountedOnceForEachMemtable(t *testing.T) {
	hot := 0
	for !table.IsSampled(key(hot)) {
		hot++
	}
	r := newRig(t, manual)
	r.must(r.Put(key(hot), make([]byte, 1000)))
	r.must(r.Flush())
	for range 200 {
		r.must(r.Put(key(hot), make([]byte, 1000)))
		r.settle()
	}
	require.EqualValues(t, 1, r.Stats().Flushes, "these writes fill no memtable, and hide one value")
}
