package block_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/block"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func TestSharedPrefixLengthCountsTheEqualBytesAtTheStart(t *testing.T) {
	examples := []struct {
		a    string
		b    string
		want int
	}{
		{"", "", 0},
		{"", "a", 0},
		{"a", "b", 0},
		{"apple", "apply", 4},
		{"apple", "apple", 5},
		{"app", "apple", 3},
		{"apple", "app", 3},
		{"cart", "cast", 2},
		{"é", "è", 1}, // These are c3 a9 and c3 a8. Keys are bytes, and not text.
	}
	for _, example := range examples {
		got := block.SharedPrefixLength([]byte(example.a), []byte(example.b))
		require.Equal(t, example.want, got, "SharedPrefixLength(%q, %q)", example.a, example.b)
	}
}

func TestSharedPrefixLengthFindsADifferenceAtAnyPlace(t *testing.T) {
	a := make([]byte, 300)
	for place := range a {
		b := make([]byte, len(a))
		require.Equal(t, place, block.SharedPrefixLength(a, b[:place]), "300 zeros, and %d zeros", place)
		require.Equal(t, place, block.SharedPrefixLength(a[:place], b), "%d zeros, and 300 zeros", place)
		b[place] = 0x80
		require.Equal(t, place, block.SharedPrefixLength(a, b), "two slices of 300 bytes that differ only in byte %d", place)
	}
}

func TestABlockWithNoEntriesIsJustACountOfZero(t *testing.T) {
	var b block.Builder
	require.Equal(t, "\x00\x00\x00\x00", string(b.Finish()), "an empty block has no restarts")
}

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

func TestEachKeySharesAllThatItCanWithTheKeyBefore(t *testing.T) {
	require.Equal(t, fruitBlock, string(buildBlock(fruitEntries())), "the block of apple@7, apple@2, apply@9 and apricot@4")

	var b block.Builder
	for _, user := range []string{"abc", "b", "bbc"} {
		b.Add(keys.Internal{User: []byte(user), Trailer: 1}, nil)
	}
	want := "\x00\x03abc\x01\x00" + "\x00\x01b\x01\x00" + "\x01\x02bc\x01\x00" + "\x00\x00\x00\x00\x01\x00\x00\x00"
	require.Equal(t, want, string(b.Finish()), "the block of abc, b and bbc, in which bbc shares one byte with b")
}

func TestEveryNumberInAnEntryIsAVarint(t *testing.T) {
	user := strings.Repeat("k", 300)
	value := strings.Repeat("v", 128)
	var b block.Builder
	b.Add(keys.New([]byte(user), keys.Latest, record.Put), []byte(value))
	b.Add(keys.Internal{User: []byte(user + "x"), Trailer: 1}, nil)

	want := "\x00" + "\xac\x02" + user + "\x81\xfe\xff\xff\xff\xff\xff\xff\xff\x01" + "\x80\x01" + value +
		"\xac\x02" + "\x01x" + "\x01" + "\x00" +
		"\x00\x00\x00\x00" + "\x01\x00\x00\x00"
	require.Equal(t, want, string(b.Finish()), "a key of 300 bytes with a value of 128, and then a key that shares those 300")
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

func TestRestartsGoOnEverySixteenEntries(t *testing.T) {
	for count := 1; count <= 50; count++ {
		var b block.Builder
		var entries, offsets []byte
		for i := range count {
			letter := 'A' + byte(i)
			b.Add(keys.Internal{User: []byte{'k', letter}, Trailer: 1}, nil)
			if i%16 == 0 {
				offsets = binary.LittleEndian.AppendUint32(offsets, uint32(len(entries)))
				entries = append(entries, 0, 2, 'k', letter, 1, 0)
			} else {
				entries = append(entries, 1, 1, letter, 1, 0)
			}
		}
		want := slices.Concat(entries, offsets)
		want = binary.LittleEndian.AppendUint32(want, uint32(len(offsets)/4))
		require.Equal(t, want, b.Finish(), "the block of %d keys: kA, kB and so on", count)
	}
}

func TestTheKeyAfterARestartSharesWithThatRestart(t *testing.T) {
	var b block.Builder
	for i := range 16 {
		b.Add(keys.Internal{User: []byte{'a', 'a' + byte(i)}, Trailer: 1}, nil)
	}
	restartAt := b.Size()
	b.Add(keys.Internal{User: []byte("ba"), Trailer: 1}, nil)
	b.Add(keys.Internal{User: []byte("bb"), Trailer: 1}, nil)

	end := b.Size()
	want := "\x00\x02ba\x01\x00" + "\x01\x01b\x01\x00"
	require.Equal(t, want, string(b.Finish()[restartAt:end]), "the 17th and 18th entries, ba and bb")
}

func TestSizeCountsTheEntriesAlone(t *testing.T) {
	var b block.Builder
	require.Zero(t, b.Size(), "the size of an empty block")

	sizes := []int{13, 23, 29, 42}
	for i, entry := range fruitEntries() {
		b.Add(entry.Key, entry.Value)
		require.Equal(t, sizes[i], b.Size(), "the size after %s", describe(entry))
	}
}

func TestTheCallerMayReuseItsBytesAfterAdd(t *testing.T) {
	var b block.Builder
	var user, value []byte
	for _, entry := range fruitEntries() {
		user = append(user[:0], entry.Key.User...)
		value = append(value[:0], entry.Value...)
		b.Add(keys.Internal{User: user, Trailer: entry.Key.Trailer}, value)
		clear(user)
		clear(value)
	}
	require.Equal(t, fruitBlock, string(b.Finish()), "the caller wiped each key and value after Add, which must not change the block")
}

func TestEachBlockOfABuilderHasRestartsOfItsOwn(t *testing.T) {
	var b block.Builder
	for _, count := range []int{20, 3, 40, 0, 17} {
		entries := numberedEntries(count)
		for _, entry := range entries {
			b.Add(entry.Key, entry.Value)
		}
		require.Equal(t, buildBlock(entries), b.Finish(), "a used Builder must make the same block of %d entries as a new one", count)
	}
}
