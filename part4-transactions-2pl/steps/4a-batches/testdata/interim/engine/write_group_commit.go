package engine

import "example.com/terrace/part4-transactions-2pl/engine/record"

// A commit is a put, a delete, a batch or a transaction on its way to the log.
type commit struct {
	writes  []record.Write
	payload []byte // the writes, encoded as one log record
	sync    bool   // whether the record has to be synced
}

// A commitQueue takes commits to writeGroup. Until step 4e, each is a group of its own.
type commitQueue struct {
	writeGroup func(group []*commit) error
}

func newCommitQueue(writeGroup func(group []*commit) error) *commitQueue {
	return &commitQueue{writeGroup: writeGroup}
}

// submit returns when the commit has been logged and applied, or has failed.
func (q *commitQueue) submit(c *commit) error {
	return q.writeGroup([]*commit{c})
}
