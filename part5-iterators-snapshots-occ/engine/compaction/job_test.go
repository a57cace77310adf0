package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

func TestAJobsEditRemovesEveryInputAndAddsTheOutputs(t *testing.T) {
	job := &compaction.Job{Output: 3}
	job.Inputs.Levels[0] = version.Level{{Number: 9}, {Number: 8}}
	job.Inputs.Levels[1] = version.Level{{Number: 5}}
	job.Inputs.Levels[3] = version.Level{{Number: 2}, {Number: 3}}

	edit := job.Edit(version.Level{tableOf("a", "f"), tableOf("g", "z")})
	require.ElementsMatch(t, []uint64{9, 8, 5, 2, 3}, edit.Removed, "the inputs of every level must be removed")
	require.Equal(t, "L3 a-f g-z", describe(&version.Version{Levels: edit.Added}), "the outputs must be added to the level Output")
	require.Zero(t, edit.LastSeq, "a compaction flushes no write, so it must leave LastSeq zero")
	require.Zero(t, edit.Log, "a compaction frees no log, so it must leave Log zero")
}

func TestAJobWithNoOutputsStillRemovesItsInputs(t *testing.T) {
	job := &compaction.Job{Output: 1}
	job.Inputs.Levels[0] = version.Level{{Number: 9}}

	edit := job.Edit(nil)
	require.Equal(t, []uint64{9}, edit.Removed)
	require.Empty(t, describe(&version.Version{Levels: edit.Added}), "there is no table to add")
}
