package compaction

import (
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// Next returns the job that is most urgent, or nil if none is due.
func (p Policy) Next(v *version.Version, readers ReaderStats) *Job {
	// A score of 1 or more means that a job is due, and the higher score wins.
	level, sizeScore := p.fullestLevel(v)
	garbageScore := p.garbageScore(v)
	switch {
	case garbageScore >= 1 && garbageScore > sizeScore:
		job := p.freeGarbage(v)
		return job.becauseOfScore(TooMuchGarbage, garbageScore)
	case sizeScore >= 1:
		job := p.MergeLevel(v, level)
		return job.becauseOfScore(LevelFull, sizeScore)
	default:
		return nil
	}
}
