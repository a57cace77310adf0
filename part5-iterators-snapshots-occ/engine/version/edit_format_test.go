package version

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/shared/testkit/fuzztest"
)

// describeEdit says all that an edit holds. Unlike a comparison of the structs, it does
// not tell a nil slice from an empty one.
func describeEdit(edit Edit) string {
	text := fmt.Sprintf("LastSeq %d, Log %d, Removed %v", edit.LastSeq, edit.Log, edit.Removed)
	for level, tables := range edit.Added {
		for _, t := range tables {
			text += fmt.Sprintf("\nL%d: table %d of %d bytes, from %q to %q, garbage %d, large entries %d",
				level, t.Number, t.Size, t.Smallest, t.Largest, t.Garbage, t.LargeEntries)
		}
	}
	return text
}

// storedEdits are edits with their bytes. The third has the fields of three tables, at
// the offsets 5, 14 and 23.
var storedEdits = []struct {
	edit Edit
	data string
}{
	{edit: Edit{}, data: "\x00\x00\x00"},
	{edit: Edit{LastSeq: 300, Log: 2, Removed: []uint64{7, 200}}, data: "\xac\x02\x02\x02\x07\xc8\x01"},
	{
		edit: Edit{LastSeq: 7, Log: 2, Removed: []uint64{4, 3}, Added: [NumLevels]Level{
			0: {{Number: 8, Size: 50, Smallest: []byte("c"), Largest: []byte("d"), Garbage: 20, LargeEntries: 1}},
			6: {
				{Number: 5, Size: 100, Smallest: []byte("x"), Largest: []byte("z")},
				{Number: 6, Size: 300, Smallest: []byte("ab"), Largest: []byte("b")},
			},
		}},
		data: "\x07\x02\x02\x04\x03" +
			"\x40\x08\x32\x01c\x01d\x14\x01" +
			"\x46\x05\x64\x01x\x01z\x00\x00" +
			"\x46\x06\xac\x02\x02ab\x01b\x00\x00",
	},
}

func TestAnEditIsStoredAsExactlyTheseBytes(t *testing.T) {
	for _, stored := range storedEdits {
		got := stored.edit.encode()
		require.Equal(t, fmt.Sprintf("% x", stored.data), fmt.Sprintf("% x", got), "the bytes of %s", describeEdit(stored.edit))
	}
}

func TestStoredEditsAreReadBack(t *testing.T) {
	for _, stored := range storedEdits {
		got, err := decodeEdit([]byte(stored.data))
		require.NoError(t, err, "decoding % x", stored.data)
		require.Equal(t, describeEdit(stored.edit), describeEdit(got), "the edit in % x", stored.data)
	}
}

func TestAnEditWithLargeNumbersAndLongKeysIsReadBack(t *testing.T) {
	const large = 1 << 40
	edit := Edit{LastSeq: large + 1, Log: large + 2}
	for number := range uint64(300) {
		edit.Removed = append(edit.Removed, large+number)
	}
	longKey := []byte(strings.Repeat("k", 300))
	edit.Added[1] = Level{
		{Number: large + 3, Size: large + 4, Smallest: longKey, Largest: longKey, Garbage: large + 5, LargeEntries: large + 6},
		{Number: 1, Smallest: []byte{0}, Largest: []byte{0xff}, Garbage: GarbageUnknown},
	}

	got, err := decodeEdit(edit.encode())
	require.NoError(t, err, "decoding what encode has made")
	require.Equal(t, describeEdit(edit), describeEdit(got), "an edit that was encoded and decoded")
}

func TestAnEditKeepsItsOrderAndAll64BitsOfItsNumbers(t *testing.T) {
	const allOnes = "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"
	const data = "\xff\xff\xff\xff\xff\xff\xff\x7f" + allOnes + "\x04" + "\x05" + allOnes + "\x00\x05" +
		"\x40\x01\x00\x01a\x01b\x00\x00" + "\x40\x03\x00\x01a\x01b\x00\x00" + "\x40\x02\x00\x01a\x01b\x00\x00" +
		"\x41" + allOnes + allOnes + "\x01x\x01y" + allOnes + allOnes + "\x41\x00\x00\x01a\x01b" + allOnes + "\x00"
	edit := Edit{LastSeq: keys.Latest, Log: math.MaxUint64, Removed: []uint64{5, math.MaxUint64, 0, 5}}
	for _, number := range []uint64{1, 3, 2} {
		edit.Added[0] = append(edit.Added[0], &table.Meta{Number: number, Smallest: []byte("a"), Largest: []byte("b")})
	}
	edit.Added[1] = Level{
		{Number: math.MaxUint64, Size: -1, Smallest: []byte("x"), Largest: []byte("y"), Garbage: GarbageUnknown, LargeEntries: math.MaxUint64},
		{Smallest: []byte("a"), Largest: []byte("b"), Garbage: GarbageUnknown},
	}
	want := describeEdit(edit)

	encoded := edit.encode()
	Edit{}.encode() // This must not overwrite the result before it.
	require.Equal(t, fmt.Sprintf("% x", data), fmt.Sprintf("% x", encoded), "the bytes of %s", want)
	require.Equal(t, want, describeEdit(edit), "encode must not change the edit")

	got, err := decodeEdit([]byte(data))
	require.NoError(t, err, "decoding % x", data)
	require.Equal(t, want, describeEdit(got), "the edit in % x", data)
}

func TestATableOfFormat1HasABareLevelAndUnknownGarbage(t *testing.T) {
	const data = "\x07\x02\x00" + "\x00\x08\x32\x01c\x01d" + "\x06\x05\x64\x01x\x01z"
	want := Edit{LastSeq: 7, Log: 2}
	want.Added[0] = Level{{Number: 8, Size: 50, Smallest: []byte("c"), Largest: []byte("d"), Garbage: GarbageUnknown}}
	want.Added[6] = Level{{Number: 5, Size: 100, Smallest: []byte("x"), Largest: []byte("z"), Garbage: GarbageUnknown}}

	got, err := decodeEdit([]byte(data))
	require.NoError(t, err, "decoding % x", data)
	require.Equal(t, describeEdit(want), describeEdit(got), "the edit in % x", data)
}

func TestAnEditThatEndsTooSoonIsMalformed(t *testing.T) {
	data := []byte(storedEdits[2].data)
	tableStarts := []int{5, 14, 23}
	for length := range data {
		if slices.Contains(tableStarts, length) {
			continue // This is a whole edit, with fewer tables.
		}
		_, err := decodeEdit(data[:length])
		require.ErrorIs(t, err, errMalformedEdit, "decoding [% x]", data[:length])
	}

	data = []byte("\x00\x00\x00" + "\x00\x08\xac\x02\x01c\x02de")
	for length := 4; length < len(data); length++ {
		_, err := decodeEdit(data[:length])
		require.ErrorIs(t, err, errMalformedEdit, "decoding [% x], which ends within a table of format 1", data[:length])
	}
}

func TestATableInALevelThatDoesNotExistIsMalformed(t *testing.T) {
	tags := []uint64{1 << 32, 1<<32 + 64, 1 << 63, 1<<63 + 64, math.MaxUint64}
	for tag := range uint64(330) {
		tags = append(tags, tag)
	}
	for _, tag := range tags {
		data := binary.AppendUvarint([]byte("\x00\x00\x00"), tag)
		data = append(data, "\x05\x64\x01a\x01z"...)
		if tag >= tagBase {
			data = append(data, "\x00\x00"...)
		}
		// Each table has a format of its own, and a good table does not make up for a bad one.
		data = append(data, "\x41\x06\x64\x01a\x01z\x00\x00"+"\x02\x07\x64\x01a\x01z"...)
		edit, err := decodeEdit(data)
		if tag >= tagBase+NumLevels || tag%tagBase >= NumLevels {
			require.ErrorIs(t, err, errMalformedEdit, "a table with the tag %d", tag)
			continue
		}
		require.NoError(t, err, "a table with the tag %d, and then one of each format", tag)
		require.NotEmpty(t, edit.Added[tag%tagBase], "the tag %d stands for L%d", tag, tag%tagBase)
		require.Equal(t, tag < tagBase, edit.Added[tag%tagBase][0].Garbage == GarbageUnknown, "whether a table with the tag %d has GarbageUnknown", tag)
	}
}

func TestTheCountOfRemovedTablesIsNotTrusted(t *testing.T) {
	data := binary.AppendUvarint([]byte("\x00\x00"), 4_000_000)
	fuzztest.Frugal(t, len(data), func() {
		_, err := decodeEdit(data)
		require.ErrorIs(t, err, errMalformedEdit, "an edit that removes four million tables, and names none")
	})

	// A loop that goes on after the data has run out does not come back from these.
	for _, count := range []uint64{1 << 32, 1 << 62, 1 << 63, math.MaxUint64} {
		_, err := decodeEdit(binary.AppendUvarint([]byte("\x00\x00"), count))
		require.ErrorIs(t, err, errMalformedEdit, "an edit that removes %d tables, and names none", count)
	}
}
