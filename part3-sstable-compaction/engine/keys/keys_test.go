package keys_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

// highestSeq is the highest sequence number that fits in a trailer.
const highestSeq = 1<<56 - 1

var trailers = []struct {
	seq     keys.Seq
	kind    record.Kind
	trailer uint64
}{
	{seq: 7, kind: record.Put, trailer: 0x07_01},
	{seq: 9, kind: record.Delete, trailer: 0x09_02},
	{seq: 2, kind: record.Put, trailer: 0x02_01}, // The number is the same as the kind Delete.
	{seq: 300, kind: record.Delete, trailer: 0x012c_02},
	{seq: 1 << 32, kind: record.Put, trailer: 0x01_0000_0000_01},
	{seq: highestSeq, kind: record.Delete, trailer: 0xff_ffff_ffff_ffff_02},
}

func TestTheTrailerHoldsSequenceAndKind(t *testing.T) {
	for _, c := range trailers {
		key := keys.New([]byte("apple"), c.seq, c.kind)
		require.Equal(t, "apple", string(key.User), "the user key of New(apple, %d, kind %d)", c.seq, c.kind)
		require.Equal(t, c.trailer, key.Trailer, "the trailer of New(apple, %d, kind %d)", c.seq, c.kind)
	}
}

func TestSequenceAndKindComeOutOfTheTrailerAgain(t *testing.T) {
	for _, c := range trailers {
		key := keys.Internal{User: []byte("apple"), Trailer: c.trailer}
		require.Equal(t, c.seq, key.Seq(), "Seq of the trailer %#x", c.trailer)
		require.Equal(t, c.kind == record.Delete, key.IsTombstone(), "IsTombstone of the trailer %#x", c.trailer)
	}
}

func TestNewAndAtDoNotCopyTheUserKey(t *testing.T) {
	user := []byte("apple")
	require.Same(t, &user[0], &keys.New(user, 1, record.Put).User[0], "New must keep the slice that it is given")
	require.Same(t, &user[0], &keys.At(user, 1).User[0], "At must keep the slice that it is given")
}

func TestKeysSortByUserKeyThenNewestFirst(t *testing.T) {
	requireInOrder(t,
		keys.New([]byte("a"), 7, record.Put),
		keys.New([]byte("a"), 2, record.Put),
		keys.New([]byte("b"), 9, record.Delete),
		keys.New([]byte("b"), 4, record.Put),
	)
}

func TestUserKeysSortByteByByte(t *testing.T) {
	for _, seq := range []keys.Seq{1, highestSeq} {
		var sorted []keys.Internal
		for _, user := range []string{"\x00", "B", "a", "a\x00", "a\x00\x00", "a\x01", "ab", "a\xff", "b", "\x80", "\xff"} {
			sorted = append(sorted, keys.New([]byte(user), seq, record.Put))
		}
		requireInOrder(t, sorted...)
	}
}

func TestTheWholeTrailerOrdersTheVersionsOfAKey(t *testing.T) {
	a := []byte("a")
	requireInOrder(t,
		keys.New(a, highestSeq, record.Put),
		keys.New(a, 1<<55, record.Put),
		keys.New(a, 1<<32, record.Put),
		keys.New(a, 256, record.Put),
		keys.New(a, 255, record.Delete),
		keys.New(a, 255, record.Put),
		keys.New(a, 1, record.Delete),
	)
}

func TestCompareLeavesTheBytesAfterAUserKeyAlone(t *testing.T) {
	const text = "a, and the bytes that follow it"
	buffer := []byte(text)
	keys.Compare(keys.New(buffer[:1], 2, record.Put), keys.New(buffer[:1], 1, record.Put))
	require.Equal(t, text, string(buffer), "a user key may be a part of a larger buffer, so nothing may be appended to it")
}

func TestASearchKeySortsJustBeforeTheVersionThatAReadSees(t *testing.T) {
	a := []byte("a")
	requireInOrder(t,
		keys.New(a, 6, record.Delete),
		keys.New(a, 6, record.Put),
		keys.At(a, 5),
		keys.New(a, 5, record.Delete),
		keys.New(a, 5, record.Put),
		keys.At(a, 4),
		keys.New(a, 1, record.Put),
		keys.At(a, 0),
	)
	requireInOrder(t, keys.At(a, highestSeq), keys.New(a, highestSeq, record.Delete))
}

func TestASearchKeyHasTheReadSequenceNumberAndTheHighestKind(t *testing.T) {
	key := keys.At([]byte("apple"), 5)
	require.Equal(t, uint64(0x05_ff), key.Trailer, "the trailer of At(apple, 5)")
	require.False(t, key.IsTombstone(), "only the kind Delete makes a tombstone, and 0xff is another kind")
}

func TestOnlyTheKindDeleteMakesATombstone(t *testing.T) {
	for kind := range uint64(256) {
		key := keys.Internal{Trailer: highestSeq<<8 | kind}
		require.Equal(t, kind == 2, key.IsTombstone(), "IsTombstone of the trailer %#x", key.Trailer)
		require.Equal(t, keys.Seq(highestSeq), key.Seq(), "Seq of the trailer %#x", key.Trailer)
	}
}

func TestASearchKeyKeepsAnyReadSequenceNumber(t *testing.T) {
	for _, readSeq := range []uint64{0, 1, 255, 256, 1 << 32, highestSeq} {
		require.Equal(t, readSeq<<8|0xff, keys.At([]byte("a"), keys.Seq(readSeq)).Trailer, "the trailer of At(a, %d)", readSeq)
	}
}

func TestUserKeysOfAnyLengthSortByteByByte(t *testing.T) {
	for _, length := range []int{0, 7, 8, 16, 300} {
		var sorted []keys.Internal
		for i, ending := range []string{"", "\x00", "\x00\xff", "\x01", "10", "9", "\x7f", "\x80", "\xfe", "\xff"} {
			user := strings.Repeat("k", length) + ending
			sorted = append(sorted, keys.New([]byte(user), keys.Seq(i+1), record.Put))
		}
		requireInOrder(t, sorted...)
	}

	// These user keys all start at the same byte of one buffer.
	buffer := []byte("aaa")
	requireInOrder(t, keys.New(buffer[:1], 1, record.Put), keys.New(buffer[:2], 2, record.Put), keys.New(buffer, 3, record.Put))
	require.Equal(t, "aaa", string(buffer), "the buffer, after its keys have been compared")
}

// requireInOrder compares each key with every other, and with itself.
func requireInOrder(t *testing.T, sorted ...keys.Internal) {
	t.Helper()
	for i, first := range sorted {
		for j, second := range sorted {
			want := cmp.Compare(i, j)
			got := cmp.Compare(keys.Compare(first, second), 0)
			require.Equal(t, want, got, "the sign of Compare(%s, %s)", nameOf(first), nameOf(second))
		}
	}
}

func nameOf(key keys.Internal) string {
	return fmt.Sprintf("%q@%d kind %#x", key.User, key.Trailer>>8, byte(key.Trailer))
}
