package engine

import (
	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// compact asks pick for a job, and runs it. If pick returns nil, there is nothing
// to do. If the job fails, the DB takes no more writes.
func (b *background) compact(pick func(*version.Version) *compaction.Job) error {
	b.compactMu.Lock()
	defer b.compactMu.Unlock()
	if err := b.status.checkWritable(); err != nil {
		return err
	}

	// The job's inputs cannot be deleted under us, even without acquireView. Only a
	// compaction removes tables from the tree, and no other compaction is running.
	job := pick(b.tree.currentVersion())
	if job == nil {
		return nil
	}
	if err := b.runCompaction(job); err != nil {
		return b.fail(err)
	}
	return nil
}

// runCompaction merges the job's inputs into new tables, which then replace them.
func (b *background) runCompaction(job *compaction.Job) error {
	b.trace.compacting(job, b.tree)
	merged := b.tables.merge(&job.Inputs)
	outputs, err := b.tables.writeTables(merged, job.Below, b.tree.policy.TableSize)
	if err != nil {
		return err
	}
	b.counters.compactions.Add(1)
	return b.install(job.Edit(outputs))
}
