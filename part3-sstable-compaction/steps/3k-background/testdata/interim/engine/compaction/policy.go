package compaction

import (
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// Next returns the job that is most urgent, or nil if none is due.
func (p Policy) Next(v *version.Version, readers ReaderStats) *Job {
	// A score of 1 or more means that a job is due.
	level, score := p.fullestLevel(v)
	if score < 1 {
		return nil
	}
	job := p.MergeLevel(v, level)
	return job.becauseOfScore(LevelFull, score)
}
