package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestGarbageIsDueOnceItIsMuchAgainstTheLiveData(t *testing.T) {
	tombstones := tableOf("a", "f")
	v := &version.Version{}
	v.Levels[1] = version.Level{tombstones}
	v.Levels[2] = version.Level{tableOf("a", "b"), tableOf("c", "f"), tableOf("g", "n"), tableOf("o", "z")}

	tombstones.Garbage = 100
	require.Nil(t, policy.Next(v, noReaders), "100 bytes of garbage may stay beside 400 of live data")

	tombstones.Garbage = 200
	job := nextJob(t, v)
	require.Equal(t, version.Level{tombstones}, job.Inputs.Levels[1], "the job must take the table that hides the garbage")
	require.Equal(t, v.Levels[2][:2], job.Inputs.Levels[2], "the job must take the tables in which the garbage lies")
}

func TestTheGarbageThatIsCheapestToFreeGoesFirst(t *testing.T) {
	costly := tableOf("a", "f")
	costly.Garbage = 120
	cheap := tableOf("g", "n")
	cheap.Garbage = 100
	v := &version.Version{}
	v.Levels[1] = version.Level{costly, cheap}
	v.Levels[2] = version.Level{tableOf("a", "b"), tableOf("c", "d"), tableOf("e", "f"), tableOf("g", "n")}

	job := nextJob(t, v)
	require.Equal(t, version.Level{cheap}, job.Inputs.Levels[1], "freeing 100 bytes by reading two tables beats freeing 120 by reading four")
}

func TestGarbageGoesToTheNearestLevelWithItsKeysOrIsDroppedInPlace(t *testing.T) {
	tombstones := tableOf("a", "f")
	tombstones.Garbage = 100
	v := &version.Version{}
	v.Levels[1] = version.Level{tombstones}
	v.Levels[2] = version.Level{tableOf("x", "z")}

	job := nextJob(t, v)
	require.Equal(t, 1, job.Output, "nothing lies below the table, so it must be rewritten in its own level")
	require.False(t, job.Move, "a trivial move would free nothing")

	v.Levels[3] = version.Level{tableOf("c", "d")}
	job = nextJob(t, v)
	require.Equal(t, 3, job.Output, "the job must pass over L2, which has none of the table's keys")
	require.False(t, job.Move, "a trivial move would free nothing")
}
