package table

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
)

func TestTheChecksumOfASectionIsCRC32C(t *testing.T) {
	require.Equal(t, uint32(0xe3069283), checksum([]byte("123456789")), "the checksum of 123456789")
}

func TestASpanEndsJustAfterItsLastByte(t *testing.T) {
	require.EqualValues(t, 12, span{start: 36, end: 48}.length(), "the length of the span from 36 to 48")
}

func TestAFooterHasAFixedEncoding(t *testing.T) {
	const stored = "\x24\x00\x00\x00\x01\x00\x00\x00" + "\x30\x00\x00\x00\x02\x00\x00\x00" + "terrace1"
	f := footer{
		filter: span{start: 1<<32 + 36, end: 2<<32 + 48},
		index:  span{start: 2<<32 + 48, end: 3 << 32},
	}
	require.Equal(t, stored, string(f.encode()), "the encoding of %+v", f)

	decoded, err := decodeFooter([]byte(stored), 3<<32)
	require.NoError(t, err, "decodeFooter")
	require.Equal(t, f, decoded, "the filter must end where the index starts, and the index where the footer starts")
}

func TestAFooterNeedsItsMagicAndItsOffsetsInOrder(t *testing.T) {
	const footerAt = 100
	examples := []struct {
		filterAt int64
		indexAt  int64
		want     error
	}{
		{0, 12, nil},
		{50, 96, nil},
		{50, 50, nil},
		{50, 100, nil},
		{-1, 50, errMalformedFooter},
		{51, 50, errMalformedFooter},
		{50, 101, errMalformedFooter},
		{50, -1, errMalformedFooter},
		{-2, -1, errMalformedFooter},
		{101, 102, errMalformedFooter},
		{50, 1<<32 + 60, errMalformedFooter},
		{math.MinInt64, 50, errMalformedFooter},
	}
	for _, example := range examples {
		f := footer{filter: span{start: example.filterAt}, index: span{start: example.indexAt}}
		f.filter.end = f.index.start
		f.index.end = footerAt
		_, err := decodeFooter(f.encode(), footerAt)
		require.ErrorIs(t, err, example.want, "a footer at %d with the filter at %d and the index at %d", footerAt, example.filterAt, example.indexAt)
	}

	for _, wrongMagic := range []string{"terrace0", "terrace2", "Terrace1", "terrXce1"} {
		data := "\x00\x00\x00\x00\x00\x00\x00\x00" + "\x0c\x00\x00\x00\x00\x00\x00\x00" + wrongMagic
		_, err := decodeFooter([]byte(data), footerAt)
		require.ErrorIs(t, err, errMalformedFooter, "a footer with the magic %q", wrongMagic)
	}
}

func TestAnIndexHasAFixedEncoding(t *testing.T) {
	const stored = "\x02cu" + "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01" + "\xa0\x1f" + // limit, trailer, length
		"\x05melon" + "\x81\x0a" + "\x00" + "\xa0\x9c\x01" + // the same, with the mark before the length
		"\x04plum" + "\x82\x12" + "\x24"
	index := []indexEntry{
		{limit: keys.At([]byte("cu"), keys.Latest), span: span{start: 0, end: 4000}},
		{limit: keys.New([]byte("melon"), 5, record.Put), large: true, span: span{start: 4000, end: 24_000}},
		{limit: keys.New([]byte("plum"), 9, record.Delete), span: span{start: 24_000, end: 24_036}},
	}

	var encoded []byte
	for _, entry := range index {
		encoded = appendIndexEntry(encoded, entry)
	}
	require.Equal(t, stored, string(encoded), "the index of blocks of 4,000, 20,000 (large) and 36 bytes")

	decoded, err := decodeIndex([]byte(stored), 24_036)
	require.NoError(t, err, "decodeIndex")
	require.Equal(t, index, decoded, "each block must start where the one before it ends")
}

func TestTheBlocksOfAnIndexMustFillTheirPartOfTheFileExactly(t *testing.T) {
	const limit = "\x01k\x01"
	const minusTen = "\xf6\xff\xff\xff\xff\xff\xff\xff\xff\x01"
	const maxInt64 = "\xff\xff\xff\xff\xff\xff\xff\xff\x7f"
	examples := []struct {
		index     string
		data      string
		blocksEnd int64
		want      error
	}{
		{"no block", "", 0, nil},
		{"no block", "", 10, errMalformedIndex},
		{"a block of 10", limit + "\x0a", 10, nil},
		{"a block of 10", limit + "\x0a", 9, errMalformedIndex},
		{"a block of 10", limit + "\x0a", 11, errMalformedIndex},
		{"a block of 4", limit + "\x04", 4, nil},
		{"a block of 3, which has no room for a checksum", limit + "\x03", 3, errMalformedIndex},
		{"a large block of 0", limit + "\x00\x00", 0, errMalformedIndex},
		{"a large block of 3", limit + "\x00\x03", 3, errMalformedIndex},
		{"a large block of 0, and then the number 10", limit + "\x00\x00\x0a", 10, errMalformedIndex},
		{"blocks of 10, 3 and 10", limit + "\x0a" + limit + "\x03" + limit + "\x0a", 23, errMalformedIndex},
		{"a block of 2³² + 10", limit + "\x8a\x80\x80\x80\x10", 10, errMalformedIndex},
		{"a block of 2³² + 10", limit + "\x8a\x80\x80\x80\x10", 1<<32 + 10, nil},
		{"a block of 10", limit + "\x0a", 0, errMalformedIndex},
		{"a block of 10, and then another", limit + "\x0a" + limit + "\x0a", 10, errMalformedIndex},
		{"a block of 10, and then a zero", limit + "\x0a" + "\x00", 10, errMalformedIndex},
		{"a block of 10, and then a large one of 2⁶⁴-10", limit + "\x0a" + limit + "\x00" + minusTen + limit + "\x0a", 10, errMalformedIndex},
		{"blocks of 20 and 2⁶⁴-10", limit + "\x14" + limit + minusTen, 10, errMalformedIndex},
		{"blocks of 10, 2⁶⁴-10 and 10", limit + "\x0a" + limit + minusTen + limit + "\x0a", 10, errMalformedIndex},
		{"blocks whose sum overflows", limit + maxInt64 + limit + maxInt64 + limit + "\x0c", 10, errMalformedIndex},
		{"a block of 10, and then half a key", limit + "\x0a" + "\x05k", 10, errMalformedIndex},
		{"a block of 10, and then no length", limit + "\x0a" + limit, 10, errMalformedIndex},
		{"a block of 10, and then no length after a mark", limit + "\x0a" + limit + "\x00", 10, errMalformedIndex},
	}
	for _, example := range examples {
		_, err := decodeIndex([]byte(example.data), example.blocksEnd)
		require.ErrorIs(t, err, example.want, "an index with %s, when the blocks end at %d", example.index, example.blocksEnd)
	}
}

func TestTheIndexKnowsWhoseLargeEntryABlockHolds(t *testing.T) {
	entry := indexEntry{limit: keys.New([]byte("melon"), 5, record.Put)}
	require.False(t, entry.isLargeEntryOfOtherKey([]byte("apple")), "an ordinary block whose limit is melon may hold apple")
	require.False(t, entry.isLargeEntryOfOtherKey([]byte("melon")), "an ordinary block whose limit is melon may hold melon")

	entry.large = true
	require.True(t, entry.isLargeEntryOfOtherKey([]byte("apple")), "the large entry of melon is not one of apple")
	require.True(t, entry.isLargeEntryOfOtherKey([]byte("mel")), "the large entry of melon is not one of mel")
	require.False(t, entry.isLargeEntryOfOtherKey([]byte("melon")), "the large entry of melon is one of melon")
}
