package compaction

import "example.com/terrace/part5-iterators-snapshots-occ/engine/version"

// Open turns the log into a table. So a program that writes a little and exits, again
// and again, makes a tiny table each time. If its keys keep rising, these tables overlap
// nothing, so trivial moves take them from L0 to L1 unmerged. There they never fill the level.
// No other kind of compaction would ever join them.
const (
	tinyFraction = 16 // A table is tiny if it has less than a sixteenth of the full size.
	tinyTrigger  = 4  // This many tiny tables side by side are merged.
)

// mergeTinyTables returns a job that joins neighbouring tiny tables into one table
// in the same level. If there are too few, it returns nil.
func (p Policy) mergeTinyTables(v *version.Version) *Job {
	for level := 1; level <= lastLevel; level++ {
		tables := v.Levels[level]
		for start := range tables {
			neighbours := p.leadingTinyTables(tables[start:])
			if len(neighbours) >= tinyTrigger {
				job := newJob(v, level)
				job.Inputs.Levels[level] = neighbours
				return job
			}
		}
	}
	return nil
}

// leadingTinyTables returns the tiny tables at the start of a list, but no more of
// them than fit in one full table.
func (p Policy) leadingTinyTables(tables version.Level) version.Level {
	var total int64
	for i, t := range tables {
		total += t.Size
		isTiny := t.Size < p.TableSize/tinyFraction
		if !isTiny || total > p.TableSize {
			return tables[:i]
		}
	}
	return tables
}
