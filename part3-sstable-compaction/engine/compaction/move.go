package compaction

import (
	"bytes"
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// If a job's tables overlap neither each other nor anything in the next level, there
// is nothing to merge. The files can stay as they are, and only the manifest has to
// change. This is a trivial move, and it is common when keys are written in order:
//
//	L1              [m──p]          L1
//	L2  [a─f] [g─k]           ─►    L2  [a─f] [g─k] [m──p]
//
// It is an optimisation; see BenchmarkFill in package engine.

// mergeOrMove is like MergeLevel, but makes the job a trivial move if it can be one. The
// level must have tables, and must not be the last.
func (p Policy) mergeOrMove(v *version.Version, level int) *Job {
	job := p.MergeLevel(v, level)
	overlapsNextLevel := len(job.Inputs.Levels[level+1]) > 0
	job.Move = !overlapsNextLevel && !overlapEachOther(job.Inputs.Levels[level])
	return job
}

// MoveEdit returns the edit that carries out a trivial move.
func (j *Job) MoveEdit() version.Edit {
	movedTables := j.Inputs.Levels[j.Output-1]
	return j.Edit(movedTables)
}

// overlapEachOther reports whether the key ranges of any two tables have a key in common.
// The tables may be in any order, and stay in it.
func overlapEachOther(tables version.Level) bool {
	sorted := slices.Clone(tables)
	sorted.SortByKey()
	for i := 1; i < len(sorted); i++ {
		if bytes.Compare(sorted[i-1].Largest, sorted[i].Smallest) >= 0 {
			return true
		}
	}
	return false
}
