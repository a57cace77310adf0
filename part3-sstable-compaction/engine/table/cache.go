package table

import (
	"example.com/terrace/part3-sstable-compaction/engine/lru"
	"example.com/terrace/shared/vfs"
)

// Cache gives access to a directory's tables. It is safe for concurrent use.
//
// However many tables there are, it keeps only a limited number of files open, of
// readers loaded, and of blocks in memory. Tables never change, so nothing in the
// cache can go stale.
type Cache struct {
	files         *filePool
	readers       *lru.Cache[uint64, *Reader] // by table number
	blocks        *lru.Cache[blockID, []byte]
	blockCapacity int64
}

// A blockID names one block of one table.
type blockID struct {
	table uint64
	block int
}

// NewCache returns a cache for maxTables tables, and blockCapacity bytes of blocks.
// maxTables must be at least 1.
func NewCache(fsys vfs.FS, dir string, maxTables int, blockCapacity int64) *Cache {
	return &Cache{
		files:         newFilePool(fsys, dir, maxTables),
		readers:       lru.New[uint64, *Reader](int64(maxTables), nil),
		blocks:        lru.New[blockID, []byte](blockCapacity, nil),
		blockCapacity: blockCapacity,
	}
}

// Reader returns a reader of the table. The caller may keep it for as long as the table
// exists, even if the cache drops it meanwhile.
func (c *Cache) Reader(meta *Meta) (*Reader, error) {
	if reader, found := c.readers.Get(meta.Number); found {
		return reader, nil
	}
	file := pooledFile{pool: c.files, meta: meta}
	reader, err := NewReader(file, c.files.pathOf(meta), meta.Size)
	if err != nil {
		return nil, err
	}
	reader.cache = blocksOfTable{cache: c, table: meta.Number}
	c.readers.Add(meta.Number, reader, 1)
	return reader, nil
}

// HasBlock reports whether a block is in memory. That does not count as a use of it.
func (c *Cache) HasBlock(table uint64, block int) bool {
	return c.blocks.Has(blockID{table: table, block: block})
}

// Forget closes a table that is about to be deleted. Its blocks stay in the cache
// until newer ones push them out.
func (c *Cache) Forget(number uint64) {
	c.readers.Remove(number)
	c.files.closeOne(number)
}

// Close closes every file. Any later read from a file fails.
func (c *Cache) Close() {
	c.files.closeAll()
	c.readers.Clear()
	c.blocks.Clear()
}

// blocksOfTable is one table's blockCache. It stores the blocks in the Cache, where
// all tables share the space.
type blocksOfTable struct {
	cache *Cache
	table uint64
}

func (b blocksOfTable) get(block int) ([]byte, bool) {
	return b.cache.blocks.Get(blockID{table: b.table, block: block})
}

func (b blocksOfTable) add(block int, data []byte) {
	size := int64(len(data))
	if size > b.cache.blockCapacity {
		return // This block would push out all the others, and still not fit.
	}
	b.cache.blocks.Add(blockID{table: b.table, block: block}, data, size)
}
