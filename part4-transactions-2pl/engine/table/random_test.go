package table_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// entriesOfAllShapes returns sorted entries that meet every rule for ending a block, in every
// order. Keys may be long or start with one another, and have up to four versions.
func entriesOfAllShapes(seed uint64) []keys.Entry {
	random := rand.New(rand.NewPCG(seed, 1))
	pick := func(choices ...int) int { return choices[random.IntN(len(choices))] }

	var users []string
	for range 12 {
		start := strings.Repeat("\x00", pick(0, 0, 1, 300, 1100)) + string([]byte{byte(pick(0, 'a', 0xff))})
		users = append(users, start+strings.Repeat("\xff", pick(0, 1, 2, 1100)))
	}
	slices.Sort(users)

	var entries []keys.Entry
	for _, user := range slices.Compact(users) {
		for seq := keys.Seq(pick(2, 4, 8)); seq > 0; seq -= 2 {
			value := bytes.Repeat([]byte{byte(len(entries))}, pick(0, 0, 1, 1, 200, 2000, 4000, 16_383, 16_384, 18_000))
			kind := record.Put
			if len(value) == 0 && random.IntN(2) == 0 {
				kind = record.Delete
			}
			entries = append(entries, keys.Entry{Key: keys.New([]byte(user), seq<<40, kind), Value: value})
		}
	}
	return entries
}

// The other tests show which rule is broken. This one pins every byte of tables of many shapes.
func TestTablesOfAllShapesHaveAFixedEncodingAndTheRightMeta(t *testing.T) {
	digest := sha256.New()
	for seed := range uint64(20) {
		entries := entriesOfAllShapes(seed)
		disk := simdisk.New()
		w := createTableWriter(t, disk)
		largeEntries := 0
		for _, entry := range entries {
			user := bytes.Clone(entry.Key.User)
			w.Add(keys.Internal{User: user, Trailer: entry.Key.Trailer}, entry.Value)
			copy(user, "overwritten")
			if table.IsLarge(entry.Key, entry.Value) {
				largeEntries++
			}
		}
		meta, err := w.Finish()
		require.NoError(t, err, "Finish")
		data, err := vfs.ReadFile(disk, filename.Table(1))
		require.NoError(t, err)
		digest.Write(data)

		want := table.Meta{Number: 1, Size: int64(len(data)), LargeEntries: uint64(largeEntries)}
		want.Smallest = entries[0].Key.User
		want.Largest = entries[len(entries)-1].Key.User
		require.Equal(t, want, *meta, "the Meta of entriesOfAllShapes(%d)", seed)
	}
	const want = "881de1f312c22ab74fc78bd3d158ddf7fb15fedf1364bde1082bb2c4df196f21"
	require.Equal(t, want, fmt.Sprintf("%x", digest.Sum(nil)), "the SHA-256 of 20 tables with long and short keys, several versions, and values of up to 18,000 bytes")
}

func TestGetAgreesWithASortedSliceInTablesOfAllShapes(t *testing.T) {
	for seed := range uint64(6) {
		entries := entriesOfAllShapes(seed)
		reader, file := openUnfilteredTable(t, entries)
		for _, near := range entries {
			seq := near.Key.Seq()
			user := near.Key.User
			targets := []keys.Internal{
				keys.At(user, seq), keys.At(user, seq-1), keys.At(user, 0), keys.At(user, keys.Latest),
				keys.At(slices.Concat(user, []byte{0}), seq), keys.At(user[:max(len(user)-1, 1)], seq),
			}
			for _, target := range targets {
				i := slices.IndexFunc(entries, func(entry keys.Entry) bool {
					return bytes.Equal(entry.Key.User, target.User) && entry.Key.Seq() <= target.Seq()
				})
				file.resetCounts()
				lookup := get(t, reader, target.User, target.Seq())
				read := fmt.Sprintf("a Get of %.8q (%d bytes) at %d in entriesOfAllShapes(%d)", target.User, len(target.User), target.Seq(), seed)
				require.LessOrEqual(t, file.reads, 1, "the reads for %s", read)
				require.Equal(t, file.reads == 1, lookup.Searched, "Searched must say whether a block was read, for %s", read)
				require.Equal(t, i >= 0, lookup.Found, "whether %s finds a version", read)
				if lookup.Found {
					require.Equal(t, entries[i].Key, lookup.Entry.Key, "the key that %s finds", read)
					require.True(t, bytes.Equal(entries[i].Value, lookup.Entry.Value), "%s must find the value of entry %d", read, i)
				}
			}
		}
	}
}
