package table

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lru"
	"example.com/terrace/shared/vfs"
)

// Cache is the way in to a directory's tables. However many there are, it
// keeps a bounded number of files open, of filters and indexes loaded, and of
// blocks in memory. Tables never change, so nothing in it can go stale.
type Cache struct {
	files     *filePool
	readers   *lru.Cache[uint64, *Reader]
	blocks    *lru.Cache[blockID, []byte]
	blockRoom int64
}

type blockID struct {
	table uint64
	index int
}

// NewCache returns a cache of maxTables tables and blockBytes of their blocks.
func NewCache(fsys vfs.FS, dir string, maxTables int, blockBytes int64) *Cache {
	return &Cache{
		files:     newFilePool(fsys, dir, maxTables),
		readers:   lru.New[uint64, *Reader](int64(maxTables), nil),
		blocks:    lru.New[blockID, []byte](blockBytes, nil),
		blockRoom: blockBytes,
	}
}

// Reader returns a reader of the table.
func (c *Cache) Reader(meta *Meta) (*Reader, error) {
	if r, ok := c.readers.Get(meta.Number); ok {
		return r, nil
	}
	r := &Reader{cache: c, meta: meta}
	if err := r.load(); err != nil {
		return nil, err
	}
	c.readers.Add(meta.Number, r, 1)
	return r, nil
}

func (c *Cache) addBlock(id blockID, data []byte) {
	if size := int64(len(data)); size <= c.blockRoom { // or it would push out all the others, and then itself
		c.blocks.Add(id, data, size)
	}
}

// Forget lets go of a table that is about to be deleted. Its blocks are left
// to age out.
func (c *Cache) Forget(number uint64) {
	c.readers.Remove(number)
	c.files.closeOne(number)
}

// Close closes every file. Later reads from files fail.
func (c *Cache) Close() {
	c.files.closeAll()
	c.readers.Clear()
	c.blocks.Clear()
}
