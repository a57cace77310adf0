package block_test

import (
	"fmt"

	"example.com/terrace/part3-sstable-compaction/engine/block"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

// fruitEntries and fruitBlock are one small block, as entries and as bytes.
func fruitEntries() []keys.Entry {
	return []keys.Entry{
		{Key: keys.New([]byte("apple"), 7, record.Put), Value: []byte("red")},
		{Key: keys.New([]byte("apple"), 2, record.Put), Value: []byte("green")},
		{Key: keys.New([]byte("apply"), 9, record.Delete)},
		{Key: keys.New([]byte("apricot"), 4, record.Put), Value: []byte("jam")},
	}
}

const fruitBlock = "\x00" + "\x05apple" + "\x81\x0e" + "\x03red" + // shared, suffix, trailer, value
	"\x05" + "\x00" + "\x81\x04" + "\x05green" +
	"\x04" + "\x01y" + "\x82\x12" + "\x00" +
	"\x02" + "\x05ricot" + "\x81\x08" + "\x03jam" +
	"\x00\x00\x00\x00" + // the offset of the only restart
	"\x01\x00\x00\x00" // the number of restarts

// buildBlock returns the block that a new Builder makes of some entries.
func buildBlock(entries []keys.Entry) []byte {
	var b block.Builder
	for _, entry := range entries {
		b.Add(entry.Key, entry.Value)
	}
	return b.Finish()
}

func numberedKey(number int) []byte {
	return fmt.Appendf(nil, "key%04d", number)
}

// numberedEntries returns entries for the keys 1, 3, 5 and so on, with three versions of
// each. Three does not divide 16, so some restarts fall among the versions of one key.
func numberedEntries(count int) []keys.Entry {
	var entries []keys.Entry
	for i := range count {
		user := numberedKey(i/3*2 + 1)
		seq := keys.Seq(6 - i%3*2)
		entries = append(entries, keys.Entry{Key: keys.New(user, seq, record.Put), Value: fmt.Append(nil, i)})
	}
	return entries
}

// describe returns an entry as text, such as: "apple"@7 kind 1 = "red".
func describe(entry keys.Entry) string {
	key := entry.Key
	return fmt.Sprintf("%q@%d kind %d = %q", key.User, key.Seq(), key.Trailer&0xff, entry.Value)
}

func describeAll(entries []keys.Entry) []string {
	var lines []string
	for _, entry := range entries {
		lines = append(lines, describe(entry))
	}
	return lines
}

const noEntry = "no entry"

// position describes the entry that an iterator is at.
func position(it *block.Iterator) string {
	if !it.Valid() {
		return noEntry
	}
	return describe(keys.Entry{Key: it.Key(), Value: it.Value()})
}

// walk describes the entries from the current one on. No block of these tests has 1,000
// entries to walk, so it gives up there on an iterator that never ends.
func walk(it *block.Iterator) []string {
	var lines []string
	for it.Valid() && len(lines) < 1000 {
		lines = append(lines, position(it))
		it.Next()
	}
	return lines
}
