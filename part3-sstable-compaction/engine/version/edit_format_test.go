package version

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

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
}

func TestATableInALevelThatDoesNotExistIsMalformed(t *testing.T) {
	for _, tag := range []uint64{7, 63, 64 + 7, 64 + 256, math.MaxUint64} {
		data := binary.AppendUvarint([]byte("\x00\x00\x00"), tag)
		data = append(data, "\x05\x64\x01a\x01z"...)
		if tag >= tagBase {
			data = append(data, "\x00\x00"...)
		}
		_, err := decodeEdit(data)
		require.ErrorIs(t, err, errMalformedEdit, "a table with the tag %d", tag)
	}
}

func TestTheCountOfRemovedTablesIsNotTrusted(t *testing.T) {
	data := binary.AppendUvarint([]byte("\x00\x00"), 4_000_000)
	fuzztest.Frugal(t, len(data), func() {
		_, err := decodeEdit(data)
		require.ErrorIs(t, err, errMalformedEdit, "an edit that removes four million tables, and names none")
	})
}
