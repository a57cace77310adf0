package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestBehavesAlikeWhileFlushingAndCompacting(t *testing.T) { enginetest.Model(t, configured(tiny)) }

func TestAProcessKilledWhileCompactingLosesNothing(t *testing.T) {
	enginetest.Killed(t, configured(tiny))
}

func TestTheNewestVersionWinsWhereverItIs(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=L1 b=L1 c=L1 d=L1 e=L1")
	r.must(r.Compact())
	r.flush("a=older b=older c=older d=older")
	r.flush("a=newer b=newer c=newer")
	r.write("a=imm b=imm")
	r.must(r.Rotate())
	r.write("a=mem")
	require.Equal(t, "mem imm newer older L1", r.read("a b c d e"))
	r.crash(simdisk.Loss{})
	require.Equal(t, "mem imm newer older L1", r.read("a b c d e"))
}

func TestAnEmptyValueOutlastsFlushAndCompaction(t *testing.T) {
	r := newRig(t, manual)
	r.flush("k=")
	require.Empty(t, r.read("k"))
	r.must(r.Compact())
	require.Empty(t, r.read("k"))
}

func TestOverlapInL0IsFollowedThrough(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1 d=1")
	r.flush("c=2 -d g=2")
	r.flush("f=3 j=3")
	r.must(r.CompactLevel(0))
	require.Equal(t, "1 2 - 3 2 3", r.read("a c d f g j"))
}

func TestATombstoneStaysWhileADeeperLevelHasItsKey(t *testing.T) {
	r := newRig(t, manual)
	for i, words := range []string{"z=old", "a=1 -z", "a=2"} { // to L3, L2 and L1
		r.flush(words)
		for level := range 3 - i {
			r.must(r.CompactLevel(level))
		}
	}
	r.must(r.CompactLevel(1))
	require.Equal(t, 1, r.Stats().Levels[3].Tables)
	require.Equal(t, "2 -", r.read("a z"), "the values of a and z; - is not found")
}

func TestCompactLeavesNothingOfDeletedData(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1 b=1")
	r.write("-a -b")
	r.must(r.Compact())
	require.Empty(t, r.files(".sst"))
	require.Len(t, r.files(".wal"), 1)
}

// Keys in order make tables that are moved down unmerged, tombstones and all.
func TestAQueueThatIsKeptEmptyTakesNoSpace(t *testing.T) {
	r := newRig(t, manual)
	for i := range 20 {
		r.write(fmt.Sprintf("%s=job -%[1]s", key(i)))
		if i%2 == 0 {
			r.must(r.Flush())
		} else {
			r.crash(simdisk.Loss{})
		}
	}
	require.Zero(t, r.tables())
}

func TestStepDoesOneThingAtATimeUntilEveryLevelFits(t *testing.T) {
	opts := tiny
	opts.ManualWork = true
	r := newRig(t, opts)
	for i := range 2000 {
		r.must(r.Put(key(i*7919%2000), []byte("value")))
		for worked := true; worked; {
			before := r.Stats()
			var err error
			worked, err = r.Step()
			r.must(err)
			after := r.Stats()
			require.LessOrEqual(t, after.Flushes+after.Compactions, before.Flushes+before.Compactions+1)
		}
	}
	s := r.Stats()
	require.Less(t, s.Levels[0].Tables, 4)
	require.Less(t, s.Levels[1].Bytes, 4*opts.TableSize)
	require.NotZero(t, s.Levels[3].Tables)
	require.Len(t, r.files(".sst"), r.tables(), "obsolete tables must be deleted")
	require.Greater(t, s.WriteAmplification(), 2.0)
}

func TestManyTablesNeedFewOpenFiles(t *testing.T) {
	r := newRig(t, engine.Options{ManualWork: true, MaxOpenTables: 50})
	r.disk.SetHook(func(simdisk.Op) error {
		if r.disk.OpenFiles() > 64 {
			return errors.New("too many open files")
		}
		return nil
	})
	for i := range 500 {
		r.flush(fmt.Sprintf("%s=%d", key(i), i))
	}
	require.Equal(t, 500, r.tables())
	for range 2 {
		for i := range 500 {
			require.Equal(t, fmt.Sprint(i), r.read(string(key(i))))
		}
		r.must(r.Compact())
	}
}

func TestSpaceAmplificationCountsOnlyWhatIsDead(t *testing.T) {
	r := newRig(t, manual)
	for _, step := range []struct {
		words string
		want  float64
	}{{"a=1 b=1", 1}, {"c=1 d=1", 1}, {"a=2 b=2", 1.5}, {"-a -b", 3.5}} {
		r.flush(step.words)
		got, err := r.SpaceAmplification()
		r.must(err)
		require.InDelta(t, step.want, got, 0.001, step.words)
	}
}

func TestStatsCountWhatReadsCost(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1 z=1")
	r.flush("b=22 y=22")
	require.Equal(t, "22 22 -", r.read("b y m"))
	s := r.Stats()
	require.Equal(t, []int64{3, 2, 1, 2}, []int64{s.Gets, s.BlocksSearched, s.BlocksRead, s.FilterSkips})
	require.EqualValues(t, 10, s.UserBytes)
	require.Equal(t, s.Levels[0].Bytes, s.TableBytes)
}

func TestReadsThatKeepPayingForL0GetItCompacted(t *testing.T) {
	r := newRig(t, manual)
	r.flush("a=1 z=1")
	r.flush("b=2 y=2")
	r.settle()
	require.Equal(t, 2, r.Stats().Levels[0].Tables)
	for range 3000 {
		r.read("a")
	}
	r.settle()
	require.Zero(t, r.Stats().Levels[0].Tables)

	r.flush("c=3 x=3")
	r.settle()
	require.Equal(t, 1, r.Stats().Levels[0].Tables, "those reads have been answered for")
}

func TestACompactionThatCannotReadALargeValueLosesNothing(t *testing.T) {
	r := newRig(t, manual)
	large := strings.Repeat("x", 100_000)
	r.flush("a=" + large)
	r.read("a") // loads the index, so that the next read is of the value
	r.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
	require.ErrorIs(t, r.Compact(), simdisk.ErrIO)
	require.Equal(t, large, r.read("a"))
}
