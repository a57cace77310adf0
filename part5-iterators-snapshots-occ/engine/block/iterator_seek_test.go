package block_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestSeekFindsTheFirstEntryAtOrAfterItsTarget(t *testing.T) {
	it := block.NewIterator(exampleBlock())
	requireSeekFinds := func(number int, readSeq keys.Seq, want keys.Internal) {
		t.Helper()
		it.Seek(keys.At(numberedKey(number), readSeq))
		require.True(t, it.Valid(), "a seek for key %d at %d must find an entry", number, readSeq)
		require.Equal(t, want, it.Key(), "the first entry at or after key %d at %d", number, readSeq)
	}

	for number := 0; number < lastNumber; number += 2 {
		requireSeekFinds(number, 10, newerVersion(number))
		requireSeekFinds(number, 9, newerVersion(number))
		requireSeekFinds(number, 8, olderVersion(number))
		requireSeekFinds(number, 5, olderVersion(number))

		// If a key has no version that is old enough, or none at all, the next key is found.
		requireSeekFinds(number, 4, newerVersion(number+2))
		requireSeekFinds(number+1, 10, newerVersion(number+2))
		requireSeekFinds(number+1, 4, newerVersion(number+2))
	}

	it.Seek(keys.At(numberedKey(lastNumber+1), 9))
	require.False(t, it.Valid(), "a seek past the last key must find nothing")
}

func TestSeekWorksInABlockOfAnyLength(t *testing.T) {
	for _, count := range []int{0, 1, 2, 15, 16, 17, 32, 33, 49, 81} {
		entries := numberedEntries(count)
		lines := append(describeAll(entries), noEntry, noEntry)

		// The targets are every entry's own key, and keys before, between and after those.
		var targets []keys.Internal
		for _, entry := range entries {
			targets = append(targets, entry.Key)
		}
		for number := range count*2/3 + 4 {
			for _, readSeq := range []keys.Seq{7, 5, 4, 2, 1} {
				targets = append(targets, keys.At(numberedKey(number), readSeq))
			}
		}

		// One iterator does all the seeks, so some go backwards, and some start past the end.
		it := block.NewIterator(buildBlock(entries))
		for _, target := range slices.Backward(targets) {
			want, _ := slices.BinarySearchFunc(entries, target, func(entry keys.Entry, key keys.Internal) int {
				return keys.Compare(entry.Key, key)
			})
			it.Seek(target)
			require.Equal(t, lines[want], position(it), "a seek for %s@%d among %d entries", target.User, target.Seq(), count)
			it.Next()
			require.Equal(t, lines[want+1], position(it), "Next after a seek for %s@%d among %d entries", target.User, target.Seq(), count)
			require.NoError(t, it.Err(), "the block of %d entries is well formed", count)
		}
	}
}

func TestSeekReachesARestartBeyond64KiB(t *testing.T) {
	entries := numberedEntries(40)
	entries[0].Value = make([]byte, 70_000)

	it := block.NewIterator(buildBlock(entries))
	it.Seek(entries[35].Key)
	require.Equal(t, describe(entries[35]), position(it), "the offset of a restart has 32 bits")
}

// groupCount is the number of restarts in groupedBlock.
const groupCount = 64

// groupedKey returns the user key of entry i in a group, which is a restart and the 15
// entries after it. All keys of a group start with the same byte, from 0x80 up.
func groupedKey(group, i int) []byte {
	return []byte{byte(0x80 + group), 'a' + byte(i)}
}

// groupedBlock returns a block of whole groups, and the offset of each group.
func groupedBlock() (data []byte, offsets []int) {
	var b block.Builder
	for group := range groupCount {
		offsets = append(offsets, b.Size())
		for i := range 16 {
			b.Add(keys.New(groupedKey(group, i), 1, record.Put), nil)
		}
	}
	return b.Finish(), offsets
}

// seekFinds reports whether a seek in a block finds a user key.
func seekFinds(data, user []byte) bool {
	it := block.NewIterator(data)
	it.Seek(keys.At(user, 1))
	return it.Valid() && bytes.Equal(it.Key().User, user)
}

// We make an entry malformed in every other group. A Seek that decodes it has to fail.
func TestSeekWalksOverOneGroupOfEntriesOnly(t *testing.T) {
	const secondEntry = 7 // A restart of groupedBlock takes this many bytes.
	for _, wanted := range []int{1, 31, groupCount - 1} {
		data, offsets := groupedBlock()
		for group, offset := range offsets {
			if group != wanted {
				data[offset+secondEntry] = 99 // It claims to share 99 bytes.
			}
		}
		require.True(t, seekFinds(data, groupedKey(wanted, 8)), "a seek into the group of restart %d must read only the restarts of other groups", wanted)
	}
}

// We make one restart at a time lie about its key. A Seek that goes astray has looked at it.
func TestSeekDoesABinarySearchOfTheRestarts(t *testing.T) {
	const firstKeyByte = 2 // It follows the shared length and the length of the suffix.
	intact, offsets := groupedBlock()
	for _, wanted := range []int{1, 31, groupCount - 1} {
		lookedAt := 0
		for group, offset := range offsets {
			data := bytes.Clone(intact)
			if group <= wanted {
				data[offset+firstKeyByte] = 0xff
			} else {
				data[offset+firstKeyByte] = 0
			}
			if !seekFinds(data, groupedKey(wanted, 8)) {
				lookedAt++
			}
		}
		require.LessOrEqual(t, lookedAt, 10, "a seek into the group of restart %d looked at %d of the %d restarts, and a binary search needs about 7", wanted, lookedAt, groupCount)
	}
}

// Most of the block is malformed here, and a Seek that decodes more than it needs has to fail.
func TestSeekIsQuickForAnyKeysAndFromAnyPosition(t *testing.T) {
	const count = groupCount * 16
	shapes := []struct {
		name string
		key  func(i int) keys.Internal
	}{
		{"different keys", func(i int) keys.Internal { return keys.New(numberedKey(i), 1, record.Put) }},
		{"versions of one key", func(i int) keys.Internal { return keys.New([]byte("k"), keys.Seq(count-i), record.Put) }},
	}
	for _, shape := range shapes {
		var b block.Builder
		var offsets []int
		for i := range count {
			offsets = append(offsets, b.Size())
			b.Add(shape.key(i), nil)
		}
		intact := b.Finish()

		// The last target is after all the entries.
		for _, wanted := range []int{5, 24, 500, count - 1, count} {
			// Only the restarts stay intact, and the entries that lead up to the wanted one.
			data := bytes.Clone(intact)
			for i, offset := range offsets {
				isOnTheWay := i/16 == (wanted-1)/16 && i <= wanted
				if i%16 != 0 && !isOnTheWay {
					data[offset] = 99 // It claims to share 99 bytes.
				}
			}
			seek := fmt.Sprintf("a seek for entry %d of %d %s", wanted, count, shape.name)
			for _, from := range []int{1, 17, 497, count - 15} {
				it := block.NewIterator(data)
				it.Seek(shape.key(wanted))
				require.NoError(t, it.Err(), "%s must decode only restarts, and the entries between one restart and its target", seek)
				require.Equal(t, wanted < count, it.Valid(), "whether %s finds an entry", seek)

				// This time the iterator is somewhere else when the block gets its faults.
				changing := bytes.Clone(intact)
				it = block.NewIterator(changing)
				it.Seek(shape.key(from))
				copy(changing, data)
				it.Seek(shape.key(wanted))
				require.NoError(t, it.Err(), "%s must not walk there from entry %d, where the iterator was", seek, from)
			}

			lookedAt := 0
			for restart := 0; restart < count; restart += 16 {
				data[offsets[restart]] = 99
				it := block.NewIterator(data)
				it.Seek(shape.key(wanted))
				if it.Err() != nil {
					lookedAt++
				}
				data[offsets[restart]] = 0
			}
			require.LessOrEqual(t, lookedAt, 10, "%s looked at %d of the %d restarts, and a binary search needs about 7", seek, lookedAt, groupCount)
		}
	}
}
