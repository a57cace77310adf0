package garbage

import (
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// Counter adds up the Garbage of one table. It must be given every entry, in order.
type Counter struct {
	Tables *table.Cache
	Older  *version.Version // the tables that are older than this one

	total int64
}

// Add counts the garbage that one entry causes.
func (c *Counter) Add(key keys.Internal, value []byte) {
	if key.IsTombstone() {
		c.total += table.EntrySize(key.User, value)
	}
	if key.IsTombstone() || PutNeedsLookup(key.User, c.Older) {
		c.total += HiddenBy(key.User, c.Older, c.Tables).Bytes
	}
}

// RecordIn stores the result in the table's description.
func (c *Counter) RecordIn(meta *table.Meta) {
	meta.Garbage = c.total
}
