package garbage_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/bloom"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/garbage"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
)

const (
	// One key in sampleRate is looked up, and counts that many times.
	sampleRate = 32

	smallValue = 100
	largeValue = 100_000
	// blockOverhead is more than a block adds to the size of its one value.
	blockOverhead = 100
)

var (
	sampledKey   = findKey(true)
	unsampledKey = findKey(false)
)

// findKey returns a key that is sampled, or one that is not.
func findKey(isSampled bool) []byte {
	for i := 0; ; i++ {
		key := fmt.Append(nil, "key", i)
		if (bloom.Hash(key)%sampleRate == 0) == isSampled {
			return key
		}
	}
}

func put(key []byte, seq keys.Seq, valueSize int) keys.Entry {
	return keys.Entry{Key: keys.New(key, seq, record.Put), Value: make([]byte, valueSize)}
}

func tombstone(key []byte, seq keys.Seq) keys.Entry {
	return keys.Entry{Key: keys.New(key, seq, record.Delete)}
}

func sizeOf(entry keys.Entry) int64 {
	return table.EntrySize(entry.Key.User, entry.Value)
}

// olderTables is the tables in which a new table's entries may hide something.
type olderTables struct {
	t          *testing.T
	disk       *simdisk.Disk
	cache      *table.Cache
	version    *version.Version
	lastNumber uint64
}

func newOlderTables(t *testing.T) *olderTables {
	disk := simdisk.New()
	return &olderTables{t: t, disk: disk, cache: table.NewCache(disk, ".", 10, 0), version: &version.Version{}}
}

// add writes a table, and puts it in a level. The entries must be in order.
func (o *olderTables) add(level int, entries ...keys.Entry) {
	o.t.Helper()
	o.lastNumber++
	file, err := o.disk.Create(filename.Table(o.lastNumber))
	require.NoError(o.t, err)
	w := table.NewWriter(file, o.lastNumber)
	for _, entry := range entries {
		w.Add(entry.Key, entry.Value)
	}
	meta, err := w.Finish()
	require.NoError(o.t, err)

	var edit version.Edit
	edit.Added[level] = version.Level{meta}
	o.version = o.version.Apply(edit)
}

// addWithFalsePositive adds a table. It returns a key that is neither sampled nor in
// that table, but which the table's filter and index do not rule out.
func (o *olderTables) addWithFalsePositive(level int) []byte {
	o.t.Helper()
	o.add(level, letters()...)
	return o.falsePositiveIn(level, false)
}

// letters returns entries with the keys "a" to "z".
func letters() []keys.Entry {
	var entries []keys.Entry
	for letter := byte('a'); letter <= 'z'; letter++ {
		entries = append(entries, put([]byte{letter}, 5, smallValue))
	}
	return entries
}

// falsePositiveIn returns an absent key that a level's first table does not rule out.
func (o *olderTables) falsePositiveIn(level int, isSampled bool) []byte {
	o.t.Helper()
	reader, err := o.cache.Reader(o.version.Levels[level][0])
	require.NoError(o.t, err)

	for i := 0; ; i++ {
		key := fmt.Append(nil, "key", i)
		lookup, err := reader.Get(key, keys.Latest)
		require.NoError(o.t, err)
		if lookup.Searched && table.IsSampled(key) == isSampled {
			return key
		}
	}
}

// loadFiltersAndIndexes opens every table, so that any later read is that of a block.
func (o *olderTables) loadFiltersAndIndexes() {
	o.t.Helper()
	for _, meta := range o.version.All() {
		_, err := o.cache.Reader(meta)
		require.NoError(o.t, err)
	}
}

// readsDuring counts the reads of tables that a function causes.
func (o *olderTables) readsDuring(run func()) int {
	reads := 0
	o.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Read, ".sst") {
			reads++
		}
		return nil
	})
	defer o.disk.SetHook(nil)
	run()
	return reads
}

func (o *olderTables) hiddenBy(key []byte) table.Estimate {
	return garbage.HiddenBy(key, o.version, o.cache)
}

func (o *olderTables) newCounter() *garbage.Counter {
	return &garbage.Counter{Tables: o.cache, Older: o.version}
}

// count gives a Counter the entries of a new table, and returns what it records.
func count(counter *garbage.Counter, entries ...keys.Entry) table.Meta {
	for _, entry := range entries {
		counter.Add(entry.Key, entry.Value)
	}
	var meta table.Meta
	counter.RecordIn(&meta)
	return meta
}
