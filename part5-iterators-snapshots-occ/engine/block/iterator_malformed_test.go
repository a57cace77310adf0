package block_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

const (
	appleEntry = "\x00\x05apple\x01\x00" // This takes 9 bytes.
	oneRestart = "\x00\x00\x00\x00" + "\x01\x00\x00\x00"
)

// requireStopped checks that an iterator has an error, and that no move clears it.
func requireStopped(t *testing.T, it *block.Iterator, fault string) {
	t.Helper()
	check := func(when string) {
		t.Helper()
		require.Equal(t, noEntry, position(it), "%s, in a block that %s", when, fault)
		require.ErrorIs(t, it.Err(), corrupt.Err, "%s, in a block that %s", when, fault)
		require.ErrorContains(t, it.Err(), "malformed block", "%s, the error must be errMalformed in a block that %s", when, fault)
	}
	check("at the fault")
	it.Next()
	check("after the fault and Next")
	it.First()
	check("after the fault and First")
	it.Seek(keys.At([]byte("a"), keys.Latest))
	check("after the fault and Seek")
}

func TestAMalformedBlockIsAnErrorAndNotAnEnd(t *testing.T) {
	blocks := []struct {
		fault string
		data  string
	}{
		{"has no restart count", ""},
		{"has three bytes of a restart count", "\x00\x00\x00"},
		{"has a restart, and three bytes of its offset", "\x00\x00\x00" + "\x01\x00\x00\x00"},
		{"has more restarts than bytes", "\xff\xff\xff\xff"},
		{"has 2³⁰ restarts, whose size overflows 32 bits", appleEntry + "\x00\x00\x00\x40"},
		{"has 2³¹ restarts, which is negative in 32 bits", appleEntry + "\x00\x00\x00\x80"},
		{"starts with a key that shares 3 bytes", "\x03\x01a\x01\x00" + oneRestart},
		{"has a key that runs past its end", "\x00\x09a" + oneRestart},
	}
	for _, malformed := range blocks {
		it := block.NewIterator([]byte(malformed.data))
		it.First()
		requireStopped(t, it, malformed.fault)

		it = block.NewIterator([]byte(malformed.data))
		it.Seek(keys.At([]byte("a"), keys.Latest))
		requireStopped(t, it, malformed.fault)
	}
}

func TestAMalformedEntryStopsTheIteratorForGood(t *testing.T) {
	secondEntries := []struct {
		fault string
		data  string
	}{
		{"shares 6 bytes with apple", "\x06\x01y\x01\x00"},
		{"shares 6 bytes with apple, and has a good entry after it", "\x06\x01y\x01\x00" + "\x00\x01z\x01\x00"},
		{"shares 2⁶³ bytes", "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01" + "\x01y\x01\x00"},
		{"shares 2³² + 4 bytes", "\x84\x80\x80\x80\x10" + "\x01y\x01\x00"},
		{"has a suffix of 2⁶⁴ - 1 bytes", "\x04" + "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01" + "y\x01\x00"},
		{"has a value of 2⁶³ - 1 bytes", "\x04\x01y\x01" + "\xff\xff\xff\xff\xff\xff\xff\xff\x7f"},
		{"has a trailer of more than 64 bits", "\x04\x01y" + "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01" + "\x00"},
		{"ends within its shared length", "\x80"},
		{"ends after its shared length", "\x04"},
		{"ends within its suffix", "\x04\x02y"},
		{"ends before its trailer", "\x04\x01y"},
		{"ends before its value", "\x04\x01y\x01"},
		{"has a value that runs into the list of restarts", "\x04\x01y\x01\x03ab"},
	}
	for _, second := range secondEntries {
		data := []byte(appleEntry + second.data + oneRestart)
		fault := "has a second entry that " + second.fault

		it := block.NewIterator(data)
		it.First()
		require.True(t, it.Valid(), "the first entry is fine in a block that %s", fault)
		require.NoError(t, it.Err(), "the iterator has not yet come upon the fault in a block that %s", fault)
		it.Seek(keys.At([]byte("apple"), keys.Latest))
		require.True(t, it.Valid(), "a seek for the first entry must find it in a block that %s", fault)
		it.Next()
		requireStopped(t, it, fault)

		it = block.NewIterator(data)
		it.Seek(keys.At([]byte("banana"), keys.Latest))
		requireStopped(t, it, fault)
	}
}

func TestSeekNoticesAMalformedRestart(t *testing.T) {
	const twoRestarts = "\x02\x00\x00\x00"
	blocks := []struct {
		fault string
		data  string
	}{
		{"has a restart just beyond its entries", appleEntry + "\x00\x00\x00\x00" + "\x0a\x00\x00\x00" + twoRestarts},
		{"has a restart far beyond its end", appleEntry + "\x00\x00\x00\x00" + "\xff\xff\xff\xff" + twoRestarts},
		{"has a restart that shares 4 bytes", appleEntry + "\x04\x01y\x01\x00" + "\x00\x00\x00\x00" + "\x09\x00\x00\x00" + twoRestarts},
	}
	for _, malformed := range blocks {
		it := block.NewIterator([]byte(malformed.data))
		it.First() // The iterator has a key, but a restart must not borrow from it.
		it.Seek(keys.At([]byte("banana"), keys.Latest))
		requireStopped(t, it, malformed.fault)
	}
}

func TestNewIteratorChecksTheLengthOfTheBlockAndNothingElse(t *testing.T) {
	for _, tooShort := range []string{"", "\x00\x00\x00", "\x01\x00\x00\x00"} {
		requireStopped(t, block.NewIterator([]byte(tooShort)), fmt.Sprintf("is only [% x]", tooShort))
	}

	it := block.NewIterator([]byte("\x03\x01a\x01\x00" + oneRestart))
	require.NoError(t, it.Err(), "the first entry is malformed, but NewIterator decodes no entry")

	it = block.NewIterator([]byte(appleEntry + "\x00\x00\x00\x00" + "\xff\xff\xff\xff" + "\x02\x00\x00\x00"))
	it.First()
	require.Len(t, walk(it), 1, "the offset of the second restart is malformed, but the entries still read well")
}

func TestNoChangeToOneByteMakesAnIteratorPanicOrForgetAnError(t *testing.T) {
	entries := numberedEntries(35)
	intact := buildBlock(entries)
	for offset := range intact {
		for _, changed := range []byte{0, 0x7f, 0xff} {
			data := bytes.Clone(intact)
			data[offset] = changed
			it := block.NewIterator(data)
			for _, i := range []int{20, 0, 34} {
				hadFailed := it.Err() != nil
				it.Seek(entries[i].Key)
				it.Next()
				forgot := hadFailed && it.Err() == nil
				if forgot || (it.Valid() && it.Err() != nil) {
					t.Fatalf("with byte %d set to %#x, a seek for entry %d went on after an error", offset, changed, i)
				}
			}
		}
	}
}
