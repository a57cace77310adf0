package compaction

import (
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// Sizes alone do not show garbage. A thousand tombstones make a table of a few
// kilobytes, which fills no level, and yet they may hide a gigabyte:
//
//	L1  [tombstones for a to m]   9 KB     Garbage: 1 GB
//	L2  [a─c] [d─h] [i─m] [n─z]   2 GB
//
// So each table records how much it hides. Once the sum is too large, the table
// that frees the most for the least work is merged into the data beneath it.

// liveToGarbage is the bytes of live data for which one byte of garbage may
// stay. A higher number would save space, and rewrite live data more often.
const liveToGarbage = 3

// garbageScore is the garbage that there is, over the garbage that may stay.
func (p Policy) garbageScore(v *version.Version) float64 {
	garbage := int64(0)
	for _, t := range v.All() {
		garbage += t.Garbage
	}
	live := max(0, v.Size()-garbage)
	notWorthAJob := 1 + p.TableSize/4
	return float64(garbage) / float64(live/liveToGarbage+notWorthAJob)
}

// freeGarbage returns the job with the most garbage for each byte that it reads.
func (p Policy) freeGarbage(v *version.Version) *Job {
	var best *Job
	bestYield := 0.0
	for level, t := range v.All() {
		garbage := t.Garbage
		if garbage == 0 {
			continue
		}
		job := p.pushDown(v, level, t)
		yield := float64(garbage) / float64(job.Inputs.Size())
		if yield > bestYield {
			best = job
			bestYield = yield
		}
	}
	return best
}

// pushDown returns a job that merges a table into the nearest level that has
// any of its keys. If none has, the table is rewritten where it is, which drops
// its tombstones. Data can only sink so far, so such jobs come to an end.
func (p Policy) pushDown(v *version.Version, level int, t *table.Meta) *Job {
	if level == 0 {
		return p.Level(v, 0)
	}
	for output := level + 1; output <= bottom; output++ {
		overlap := v.Levels[output].Overlapping(t.Smallest, t.Largest)
		if len(overlap) > 0 {
			job := newJob(v, output)
			job.Inputs.Levels[level] = version.Level{t}
			job.Inputs.Levels[output] = overlap
			return job
		}
	}
	job := newJob(v, level)
	job.Inputs.Levels[level] = version.Level{t}
	return job
}
