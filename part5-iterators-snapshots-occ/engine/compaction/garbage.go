package compaction

import (
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// Sizes alone do not show garbage. A thousand tombstones make a table of a few
// kilobytes, which fills no level, and yet they may hide a gigabyte:
//
//	L1  [tombstones for a to m]   9 KB     Garbage: 1 GB
//	L2  [a─c] [d─h] [i─m] [n─z]   2 GB
//
// So each table records how much it hides; see package garbage. Once the sum is too
// large, the table that frees the most for the least work is merged downwards.

// For every liveToGarbage bytes of live data, one byte of garbage may stay. A higher
// number would save space, and would rewrite live data more often.
const liveToGarbage = 3

// garbageScore returns the amount of garbage, divided by the amount that is allowed.
func (p Policy) garbageScore(v *version.Version, readers ReaderStats) float64 {
	var garbage int64
	for _, t := range v.All() {
		garbage += readers.freeableGarbage(t)
	}
	live := max(0, v.Size()-garbage) // The garbage is an estimate, and may be too high.

	// Some garbage is always allowed, or a small database would be compacted for a few bytes.
	alwaysAllowed := max(p.TableSize/4, 1)
	allowed := alwaysAllowed + live/liveToGarbage
	return float64(garbage) / float64(allowed)
}

// freeGarbage returns the job that frees the most garbage for each byte that it reads.
func (p Policy) freeGarbage(v *version.Version, readers ReaderStats) *Job {
	var best *Job
	bestGain := 0.0
	for level, t := range v.All() {
		garbage := readers.freeableGarbage(t)
		if garbage == 0 {
			continue
		}
		job := p.pushDown(v, level, t)
		gain := float64(garbage) / float64(job.Inputs.Size())
		if gain > bestGain {
			best = job
			bestGain = gain
		}
	}
	return best
}

// pushDown returns a job that takes a table towards the entries that it hides. The job
// merges the table into the nearest deeper level that overlaps it.
func (p Policy) pushDown(v *version.Version, level int, t *table.Meta) *Job {
	if level == 0 {
		return p.MergeLevel(v, 0) // The tables of L0 can only go all together, and to L1.
	}
	for output := level + 1; output <= lastLevel; output++ {
		overlap := v.Levels[output].Overlapping(t.Smallest, t.Largest)
		if len(overlap) > 0 {
			job := newJob(v, output)
			job.Inputs.Levels[level] = version.Level{t}
			job.Inputs.Levels[output] = overlap
			return job
		}
	}

	// Nothing lies below the table. We rewrite it where it is, which drops its tombstones.
	job := newJob(v, level)
	job.Inputs.Levels[level] = version.Level{t}
	return job
}

// freeableGarbage returns a table's garbage, without the entries that the table keeps
// for snapshots which are still held. If we counted those, we would rewrite the table
// again and again, and free nothing.
func (r ReaderStats) freeableGarbage(t *table.Meta) int64 {
	garbage := t.Garbage
	for seqs, size := range t.KeptFor {
		if r.hasSnapshotIn(seqs) {
			garbage -= size
		}
	}
	return garbage
}

// hasSnapshotIn reports whether any snapshot in seqs is still held.
func (r ReaderStats) hasSnapshotIn(seqs table.SnapshotRange) bool {
	i, _ := slices.BinarySearch(r.Snapshots, seqs.First)
	return i < len(r.Snapshots) && r.Snapshots[i] <= seqs.Last
}
