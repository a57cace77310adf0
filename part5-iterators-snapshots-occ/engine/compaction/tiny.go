package compaction

import "example.com/terrace/part5-iterators-snapshots-occ/engine/version"

// A program that writes a little and closes, again and again, makes a tiny table
// each time. With rising keys these overlap nothing, and they never fill a level,
// so no other compaction would ever join them.
const (
	tinyFraction = 16 // a table is tiny below a sixteenth of the usual size
	tinyTrigger  = 4  // so many side by side are merged
)

// mergeTinyTables returns a job that joins neighbouring tiny tables into one at
// the same level, or nil.
func (p Policy) mergeTinyTables(v *version.Version) *Job {
	for level := 1; level <= bottom; level++ {
		tables := v.Levels[level]
		for start := range tables {
			row := p.tinyRow(tables[start:])
			if len(row) >= tinyTrigger {
				job := newJob(v, level)
				job.Inputs.Levels[level] = row
				return job
			}
		}
	}
	return nil
}

// tinyRow returns the tiny tables at the start of a list, as many as fit in one table.
func (p Policy) tinyRow(tables version.Level) version.Level {
	total := int64(0)
	for i, t := range tables {
		total += t.Size
		if t.Size >= p.TableSize/tinyFraction || total > p.TableSize {
			return tables[:i]
		}
	}
	return tables
}
