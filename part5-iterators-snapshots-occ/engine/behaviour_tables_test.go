package engine_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/shared/testkit/enginetest"
)

// With the default sizes, the shared tests seldom fill a memtable. These tests run them
// again with sizes that keep the background workers busy, and check that they were.

func TestBehavesAlikeWhileFlushingAndCompacting(t *testing.T) {
	var unaskedCompactions atomic.Int64
	opts := tinySizes
	opts.Trace = func(event engine.Event) {
		begun, ok := event.(engine.CompactionEvent)
		if ok && begun.Job.Reason != compaction.AskedForAll {
			unaskedCompactions.Add(1)
		}
	}
	// Model runs in parallel subtests, so we have to count after those have ended.
	t.Cleanup(func() {
		require.NotZero(t, unaskedCompactions.Load(), "the workers must have compacted")
	})

	enginetest.Model(t, engineWith(opts))
}

// The process is killed after fifty writes, which fill more memtables than L0 may have
// tables. So it cannot get that far without a compaction.
func TestAProcessKilledWhileCompactingLosesNothing(t *testing.T) {
	opts := tinySizes
	opts.MemtableSize = 400
	subject := engineWith(opts)
	open := subject.Open

	tablesBelowL0 := 0
	subject.Open = func(dir string, wanted enginetest.Options) (enginetest.DB, error) {
		tablesBelowL0 += countTablesBelowL0(dir)
		db, err := open(dir, wanted)
		return backwardKeys{db}, err
	}
	enginetest.Killed(t, subject)

	require.NotZero(t, tablesBelowL0, "the killed process must have compacted")
}

// countTablesBelowL0 looks at a directory on the real disk without changing it. If there
// is no database yet, it returns zero.
func countTablesBelowL0(dir string) int {
	db, err := engine.Open(dir, &engine.Options{ReadOnly: true})
	if err != nil {
		return 0
	}
	levels := db.Stats().Levels
	_ = db.Close() // It has written nothing.

	count := 0
	for _, level := range levels[1:] {
		count += level.Tables
	}
	return count
}

// backwardKeys spells each key backwards. Keys that were in order then make tables that
// overlap, and which have to be merged.
type backwardKeys struct {
	enginetest.DB
}

func (db backwardKeys) Put(key, value []byte) error    { return db.DB.Put(backwards(key), value) }
func (db backwardKeys) Get(key []byte) ([]byte, error) { return db.DB.Get(backwards(key)) }

func backwards(key []byte) []byte {
	reversed := slices.Clone(key)
	slices.Reverse(reversed)
	return reversed
}
