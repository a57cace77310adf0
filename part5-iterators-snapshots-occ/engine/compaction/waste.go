package compaction

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// Waste is the time that readers lose for want of a compaction. It is counted
// in bytes: as many as a compaction could have rewritten in that time.
//
// We cannot know how many reads are still to come. So we do as a skier does who
// rents until the rent adds up to the price of the skis, and then buys. That
// never costs more than twice what the best choice would have.
const (
	// L0TableWaste is what each table of L0 adds to a read.
	L0TableWaste = 256

	// jobOverhead is what even the smallest job costs, for its syncs.
	jobOverhead = 1 << 20
)

// Readers is what the policy has to know about those who read the tables.
type Readers struct {
	L0Waste int64 // since L0 was last compacted

	// TableWaste is, by table number, what scans have lost on the table's
	// tombstones and on the versions that its entries hide.
	TableWaste map[uint64]int64
	// Snapshots is the sequence numbers of those that are held, ascending.
	Snapshots []keys.Seq
}

// DeadEntryWaste is what it costs a scan to pass over an entry of the given size.
// A step of the merge takes as long as rewriting about 32 bytes, and to read a
// byte takes about a quarter as long as to rewrite it.
func DeadEntryWaste(size int) int64 { return 32 + int64(size)/4 }

// Pays reports whether waste has reached the cost of rewriting so many bytes.
func Pays(waste, bytes int64) bool { return waste >= bytes+jobOverhead }

// helpReaders returns a job that readers have already paid for, or nil.
func (p Policy) helpReaders(v *version.Version, readers Readers) *Job {
	if len(v.Levels[0]) > 0 {
		job := p.mergeOrMove(v, 0)
		if Pays(readers.L0Waste, job.Inputs.Size()) {
			return job
		}
	}
	for level, t := range v.All() {
		waste := readers.TableWaste[t.Number]
		if waste == 0 || readers.garbageIn(t) == 0 {
			continue
		}
		job := p.pushDown(v, level, t)
		if Pays(waste, job.Inputs.Size()) {
			return job
		}
	}
	return nil
}
