package engine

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
