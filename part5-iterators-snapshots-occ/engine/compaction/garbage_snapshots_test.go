package compaction_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestGarbageThatASnapshotNeedsIsNotDue(t *testing.T) {
	kept := tableOf("a", "f")
	kept.Garbage = 100
	kept.KeptFor = map[table.SnapshotRange]int64{{First: 4, Last: 8}: 100}
	v := &version.Version{}
	v.Levels[1] = version.Level{kept}

	for _, snapshot := range []keys.Seq{4, 6, 8} {
		readers := compaction.ReaderStats{Snapshots: []keys.Seq{snapshot}}
		require.Nil(t, policy.Next(v, readers), "while the snapshot at %d is held, a job would free nothing", snapshot)
	}
	readers := compaction.ReaderStats{Snapshots: []keys.Seq{3, 9}}
	require.NotNil(t, policy.Next(v, readers), "snapshots outside that range must not hold the job up")
}

func TestOnlyTheGarbageOfHeldSnapshotsIsLeftOutOfTheScore(t *testing.T) {
	kept := tableOf("a", "f")
	kept.Size = 1000
	kept.Garbage = 1000
	kept.KeptFor = map[table.SnapshotRange]int64{{First: 2, Last: 2}: 400, {First: 5, Last: 5}: 400}
	v := &version.Version{}
	v.Levels[3] = version.Level{kept}

	readers := compaction.ReaderStats{Snapshots: []keys.Seq{2}}
	require.NotNil(t, policy.Next(v, readers), "with the snapshot at 2 held, 600 of 1,000 bytes can be freed")
	readers.Snapshots = []keys.Seq{2, 5}
	require.Nil(t, policy.Next(v, readers), "with both snapshots held, only 200 of 1,000 bytes can be freed")
}

func TestTheJobForGarbagePassesOverWhatSnapshotsNeed(t *testing.T) {
	kept := tableOf("a", "f")
	kept.Garbage = 100
	kept.KeptFor = map[table.SnapshotRange]int64{{First: 4, Last: 4}: 99}
	free := tableOf("m", "z")
	free.Garbage = 90
	v := &version.Version{}
	v.Levels[1] = version.Level{kept, free}

	job := policy.Next(v, compaction.ReaderStats{Snapshots: []keys.Seq{4}})

	require.NotNil(t, job, "91 of 200 bytes can be freed")
	require.Equal(t, version.Level{free}, job.Inputs.Levels[1], "the job must take the table that frees 90 bytes, and not the one that frees 1")
}

// describeJob sums up all that the policy has decided.
func describeJob(job *compaction.Job) string {
	if job == nil {
		return "no job"
	}
	return fmt.Sprintf("%s into L%d, for reason %d with score %.4f", describe(&job.Inputs), job.Output, job.Reason, job.Score)
}

func TestGarbageThatIsKeptCountsInEveryWayAsIfItWereLiveData(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 4))
	for range 300 {
		var withKept, without version.Version
		readers := compaction.ReaderStats{Snapshots: []keys.Seq{4}, ScanCost: map[uint64]int64{}}
		var story []string
		for level := range len(without.Levels) {
			for _, meta := range separateTables(random.IntN(4)) {
				meta.Number = uint64(len(story))
				meta.Garbage = random.Int64N(2) * random.Int64N(120)
				without.Levels[level] = append(without.Levels[level], meta)
				readers.ScanCost[meta.Number] = random.Int64N(2) << 30

				kept := random.Int64N(2) * random.Int64N(200)
				twin := *meta
				twin.Garbage += kept
				twin.KeptFor = map[table.SnapshotRange]int64{{First: 4, Last: 4}: kept, {First: 6, Last: 6}: meta.Garbage / 2}
				withKept.Levels[level] = append(withKept.Levels[level], &twin)
				story = append(story, fmt.Sprintf("L%d %s: %d of %d", level, meta.Smallest, meta.Garbage, twin.Garbage))
			}
		}

		want := describeJob(policy.Next(&without, readers))
		require.Equal(t, want, describeJob(policy.Next(&withKept, readers)), "the job for tables with this much freeable garbage: %q", story)
	}
}
