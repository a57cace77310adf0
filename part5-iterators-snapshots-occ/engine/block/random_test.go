package block_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/block"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// randomKey returns a short key of awkward bytes. Such keys are often equal, or start with one another.
func randomKey(random *rand.Rand) keys.Internal {
	user := make([]byte, 1+random.IntN(7))
	for i := range user {
		user[i] = "\x00a\xff"[random.IntN(3)]
	}
	trailer := random.Uint64() >> random.IntN(64)
	return keys.Internal{User: user, Trailer: trailer}
}

func compareWithKey(entry keys.Entry, key keys.Internal) int {
	return keys.Compare(entry.Key, key)
}

func randomEntries(random *rand.Rand, count int) []keys.Entry {
	var entries []keys.Entry
	for range count {
		value := bytes.Repeat([]byte{byte(random.Uint64())}, random.IntN(4)*random.IntN(20))
		entries = append(entries, keys.Entry{Key: randomKey(random), Value: value})
	}
	slices.SortStableFunc(entries, func(a, b keys.Entry) int { return compareWithKey(a, b.Key) })
	return slices.CompactFunc(entries, func(a, b keys.Entry) bool { return compareWithKey(a, b.Key) == 0 })
}

// The other tests show which rule is broken. This one pins every byte of blocks of many sizes.
func TestBlocksOfRandomEntriesHaveAFixedEncoding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	digest := sha256.New()
	var b block.Builder
	var user []byte
	for _, count := range []int{1, 16, 17, 5000, 0, 32, 300} {
		for _, entry := range randomEntries(random, count) {
			user = append(user[:0], entry.Key.User...)
			b.Add(keys.Internal{User: user, Trailer: entry.Key.Trailer}, entry.Value)
			clear(user)
			fmt.Fprintln(digest, b.Size())
		}
		digest.Write(b.Finish())
	}
	const want = "6a36aa8a85948fa3c32f011763713cfa7bfe95638bb8e50cb116fe84a2fe107e"
	require.Equal(t, want, fmt.Sprintf("%x", digest.Sum(nil)), "the SHA-256 of seven blocks of up to 5,000 entries from one Builder, and of its Size after each Add")
}

func TestAnyMixOfMovesAgreesWithASortedSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, count := range []int{1, 2, 16, 17, 48, 100, 5000} {
		entries := randomEntries(random, count)
		data := buildBlock(entries)
		original := bytes.Clone(data)

		// Two iterators take turns. The place len(entries) stands for no entry.
		iterators := []*block.Iterator{block.NewIterator(data), block.NewIterator(data)}
		places := []int{len(entries), len(entries)}
		for step := range 400 {
			it := iterators[step%2]
			place := &places[step%2]
			move := "Next"
			switch random.IntN(8) {
			case 0:
				move = "First"
				it.First()
				*place = 0
			case 1, 2, 3:
				target := randomKey(random)
				if random.IntN(2) == 0 {
					target = entries[random.IntN(len(entries))].Key
					target.Trailer += random.Uint64N(3) - 1
				}
				move = fmt.Sprintf("a seek for %q with the trailer %#x", target.User, target.Trailer)
				*place, _ = slices.BinarySearchFunc(entries, target, compareWithKey)
				target.User = bytes.Clone(target.User)
				it.Seek(target)
				clear(target.User) // The target is the caller's to reuse.
			default:
				it.Next()
				*place = min(*place+1, len(entries))
			}

			for i, each := range iterators {
				want := noEntry
				if places[i] < len(entries) {
					want = describe(entries[places[i]])
				}
				require.Equal(t, want, position(each), "iterator %d among %d entries, after %s by iterator %d", i, len(entries), move, step%2)
				require.NoError(t, each.Err(), "the block of %d entries is well formed", len(entries))
			}
		}
		require.True(t, bytes.Equal(original, data), "no move may write to the block")
	}
}
