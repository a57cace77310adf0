package block_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/block"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func TestABlockHasAFixedEncoding(t *testing.T) {
	var b block.Builder
	b.Add(keys.Internal{User: []byte("apple"), Trailer: 1}, []byte("x"))
	b.Add(keys.Internal{User: []byte("apply"), Trailer: 2}, nil)

	want := "\x00" + "\x05apple" + "\x01" + "\x01x" + // shared, suffix, trailer, value
		"\x04" + "\x01y" + "\x02" + "\x00" + // the same for the second entry
		"\x00\x00\x00\x00" + // the offset of the only restart
		"\x01\x00\x00\x00" // the number of restarts
	require.Equal(t, want, string(b.Finish()), "the stored format must not change")
}

func TestEverySixteenthEntryIsARestart(t *testing.T) {
	var b block.Builder
	for i := range 17 {
		b.Add(keys.Internal{User: []byte{'k', 'a' + byte(i)}, Trailer: 1}, nil)
	}

	// The first entry takes 6 bytes. The next 15 share the "k", and take 5 bytes each.
	const secondRestart = 6 + 15*5
	want := "\x00" + "\x02kq" + "\x01" + "\x00" + // the 17th entry, with its whole key
		"\x00\x00\x00\x00" + "\x51\x00\x00\x00" + // the offsets 0 and 81
		"\x02\x00\x00\x00" // the number of restarts
	data := b.Finish()
	require.Equal(t, want, string(data[secondRestart:]), "the 17th entry must share nothing, and be listed as a restart")
}

func TestABuilderStartsAfreshAfterFinish(t *testing.T) {
	key := keys.New([]byte("apple"), 1, record.Put)
	var b block.Builder
	b.Add(key, nil)
	first := string(b.Finish())
	require.Zero(t, b.Size(), "the next block must start empty")

	b.Add(key, nil)
	require.Equal(t, first, string(b.Finish()), "a block must not depend on the one before it")
}
