// Package compaction decides which tables to merge, and which entries survive.
//
// Every flush adds a table that reads may have to try, and nothing is ever
// overwritten. A compaction mends both: it merges tables of one level with
// those that they overlap in the next, and leaves out what nobody can read.
//
//	L1      [f────m]                L1
//	L2  [a─g] [h─k] [l─p] [q─z] ─►  L2  [a──h] [i──p] [q─z]
//
// A compaction is due for one of four reasons:
//
//   - Several tiny tables lie side by side (tiny.go).
//   - A level holds more than it has room for (this file).
//   - Too much of the database is deleted or overwritten data (garbage.go).
//   - Readers have lost more time than the compaction would take (waste.go).
//
// This package only decides. It touches no file.
package compaction

import (
	"bytes"
	"math"
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

const (
	// L0Trigger is the number of tables in L0 at which it is compacted.
	L0Trigger = 4
	// L0Stop is the number at which writers wait for that.
	L0Stop = 12

	l1Tables = 4  // the room in L1, in tables
	growth   = 10 // each further level has this many times the room
	bottom   = version.NumLevels - 1
)

// Job is one compaction.
type Job struct {
	Inputs version.Version  // the tables to merge, each at its level
	Output int              // the level for the result
	Below  *version.Version // the levels under that, which hold older versions
	// Move says that there is nothing to merge: the tables overlap neither each
	// other nor the level below. Only the manifest has to change.
	Move bool
}

// Policy picks compactions for a database whose tables have about this size.
type Policy struct{ TableSize int64 }

// Next returns the job that is most urgent, or nil if none is due.
func (p Policy) Next(v *version.Version, readers Readers) *Job {
	// These go first because they are quick. A program that only ever runs for
	// a moment would otherwise never get to them.
	if job := p.mergeTinyTables(v); job != nil {
		return job
	}

	level, fullness := p.fullest(v)
	garbage := p.garbageScore(v)
	switch {
	case garbage >= 1 && garbage > fullness:
		return p.freeGarbage(v)
	case fullness >= 1:
		return p.mergeOrMove(v, level)
	default:
		return p.helpReaders(v, readers)
	}
}

// Room is the number of bytes that a level below L0 should hold at most.
func (p Policy) Room(level int) float64 {
	return float64(p.TableSize) * l1Tables * math.Pow(growth, float64(level-1))
}

// fullest returns the fullest level. At a fullness of 1, it has no room left.
func (p Policy) fullest(v *version.Version) (level int, fullness float64) {
	fullness = float64(len(v.Levels[0])) / L0Trigger
	for candidate := 1; candidate < bottom; candidate++ {
		used := float64(v.Levels[candidate].Size()) / p.Room(candidate)
		if used > fullness {
			level = candidate
			fullness = used
		}
	}
	return level, fullness
}

// mergeOrMove returns the job that takes data from a level, which must have some,
// to the next. If there is nothing to merge with, the job is a move.
func (p Policy) mergeOrMove(v *version.Version, level int) *Job {
	job := p.Level(v, level)
	job.Move = len(job.Inputs.Levels[level+1]) == 0 && disjoint(job.Inputs.Levels[level])
	return job
}

// Level returns a job that moves data from a level to the next, or nil if
// there is nothing to move.
func (p Policy) Level(v *version.Version, level int) *Job {
	if level < 0 || level >= bottom || len(v.Levels[level]) == 0 {
		return nil
	}
	// All of L0 goes at once. A table that stayed behind could be older than
	// one that went, and would then hide the newer data from above.
	tables := v.Levels[level]
	if level > 0 {
		tables = cheapest(tables, v.Levels[level+1])
	}
	job := newJob(v, level+1)
	job.Inputs.Levels[level] = tables
	job.Inputs.Levels[level+1] = v.Levels[level+1].Overlapping(keyRange(tables))
	return job
}

// Everything returns a job that merges all tables into the deepest level in
// use, or a deeper one if they need the room. It is nil if there are none.
func (p Policy) Everything(v *version.Version) *Job {
	output := 1
	size := int64(0)
	for level, t := range v.All() {
		output = max(output, level)
		size = size + t.Size
	}
	if size == 0 {
		return nil
	}
	for output < bottom && float64(size) >= p.Room(output) {
		output++
	}
	job := newJob(v, output)
	job.Inputs.Levels = v.Levels
	return job
}

func newJob(v *version.Version, output int) *Job {
	return &Job{Output: output, Below: v.Below(output)}
}

// cheapest picks the table that makes the least of the next level be
// rewritten, for each byte that it moves down.
func cheapest(tables, next version.Level) version.Level {
	best := 0
	lowest := math.Inf(1)
	for i, t := range tables {
		cost := float64(next.Overlapping(t.Smallest, t.Largest).Size()) / float64(t.Size)
		if cost < lowest {
			best = i
			lowest = cost
		}
	}
	return tables[best : best+1]
}

func keyRange(tables version.Level) (smallest, largest []byte) {
	smallest = tables[0].Smallest
	largest = tables[0].Largest
	for _, t := range tables[1:] {
		if bytes.Compare(t.Smallest, smallest) < 0 {
			smallest = t.Smallest
		}
		if bytes.Compare(t.Largest, largest) > 0 {
			largest = t.Largest
		}
	}
	return smallest, largest
}

func disjoint(tables version.Level) bool {
	sorted := slices.SortedFunc(slices.Values(tables), func(a, b *table.Meta) int { return bytes.Compare(a.Smallest, b.Smallest) })
	for i := 1; i < len(sorted); i++ {
		if bytes.Compare(sorted[i-1].Largest, sorted[i].Smallest) >= 0 {
			return false
		}
	}
	return true
}

// Edit replaces the job's inputs by the given tables.
func (j *Job) Edit(outputs version.Level) (e version.Edit) {
	e.Added[j.Output] = outputs
	for _, t := range j.Inputs.All() {
		e.Removed = append(e.Removed, t.Number)
	}
	return e
}
