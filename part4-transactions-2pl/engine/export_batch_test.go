package engine

import "example.com/terrace/part4-transactions-2pl/engine/record"

// The functions here exist only for the tests.

// LeaveRoomFor makes an empty batch count as nearly full. Really filling it would be slow.
func (b *Batch) LeaveRoomFor(bytes int) {
	b.size = MaxBatchSize - bytes
}

// WriteAsGroup passes writeGroup a commit for each batch, with the options at the same index.
func (db *DB) WriteAsGroup(batches []*Batch, options []WriteOptions) error {
	var group []*commit
	for i, batch := range batches {
		group = append(group, db.newCommit(batch.writes, options[i]))
	}
	return db.writeGroup(group)
}

// Contents returns the number of writes in a batch, and its field size.
func (b *Batch) Contents() (writes, size int) {
	return len(b.writes), b.size
}

// CountCommitsInQueue counts the commits that go through the commit queue from now on.
func (db *DB) CountCommitsInQueue() *int {
	count := 0
	db.commits = newCommitQueue(func(group []*commit) error {
		count += len(group)
		return db.writeGroup(group)
	})
	return &count
}

// ApplyNothing calls apply with no writes.
func (db *DB) ApplyNothing() {
	db.tree.apply()
}

// ReplayNewestLog replays the log that takes the writes.
func (db *DB) ReplayNewestLog(visit func(record.Write) error) error {
	_, err := db.dir.replay(liveLog{name: db.logName()}, visit)
	return err
}
