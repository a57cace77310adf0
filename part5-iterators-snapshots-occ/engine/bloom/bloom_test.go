package bloom_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/bloom"
)

func filterOf(userKeys ...string) bloom.Filter {
	var hashes []uint64
	for _, key := range userKeys {
		hashes = append(hashes, bloom.Hash([]byte(key)))
	}
	return bloom.New(hashes)
}

func mayContain(filter bloom.Filter, key string) bool {
	return filter.MayContain(bloom.Hash([]byte(key)))
}

func TestAFilterHasTenBitsForEachHashAndEightBytesAtLeast(t *testing.T) {
	sizes := []struct {
		hashes int
		bytes  int
	}{
		{0, 8}, {1, 8}, {6, 8}, {7, 9}, {8, 10}, {9, 12}, {10, 13}, {11, 14}, {1000, 1250},
	}
	for _, size := range sizes {
		// These hashes are all the same, and each counts.
		filter := bloom.New(make([]uint64, size.hashes))
		require.Equal(t, size.bytes, len(filter), "the bytes in a filter of %d hashes", size.hashes)
	}
}

// Filters are stored. If a key picked other bits, old tables would hide their keys.
func TestAFilterHasAFixedEncoding(t *testing.T) {
	smallest := filterOf("apple", "banana")
	require.Equal(t, "8214200340200050", hex.EncodeToString(smallest), "the stored format must not change")

	// Ten keys need 100 bits, which are rounded up to 13 bytes.
	larger := filterOf("user0", "user1", "user2", "user3", "user4", "user5", "user6", "user7", "user8", "user9")
	require.Equal(t, "93fb163145c8f1806247a84cef", hex.EncodeToString(larger), "the stored format must not change")
}

func TestFiltersOfManySizesHaveAFixedEncoding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hashes := []uint64{0, math.MaxUint64, 7, 7}
	for len(hashes) < 100_001 {
		hashes = append(hashes, random.Uint64())
	}
	original := slices.Clone(hashes)

	// We make all the filters first, to see that they share no memory.
	var filters []bloom.Filter
	for count := range 70 {
		filters = append(filters, bloom.New(hashes[:count]))
	}
	filters = append(filters, bloom.New(hashes))
	require.True(t, slices.Equal(original, hashes), "New must leave the list of hashes as it was")

	digest := sha256.New()
	for count, filter := range filters {
		digest.Write(filter)
		for _, hash := range hashes[:count] {
			require.True(t, filter.MayContain(hash), "the filter of %d bytes must not rule out the hash %#x, which was added", len(filter), hash)
		}
	}
	const want = "2ee189fb059e71fef9c493425dd699832533fadcf058a71bd9f4dc9507900023"
	require.Equal(t, want, hex.EncodeToString(digest.Sum(nil)), "the SHA-256 of the filters of 0 to 69 hashes, and of 100,001")
}

func TestAStoredFilterKnowsItsKeys(t *testing.T) {
	const stored = "\x82\x14\x20\x03\x40\x20\x00\x50"
	filter := bloom.Filter(stored)
	require.True(t, mayContain(filter, "apple"), "the filter of apple and banana must not rule out apple")
	require.True(t, mayContain(filter, "banana"), "the filter of apple and banana must not rule out banana")
	require.False(t, mayContain(filter, "cherry"), "the filter of apple and banana must rule out cherry")
	require.Equal(t, stored, string(filter), "asking a filter must not change it")
}

func TestAKeyNeedsAllOfItsSevenBitsAndNoOthers(t *testing.T) {
	hash := bloom.Hash([]byte("banana"))
	for _, size := range []int{1, 2, 3, 4, 7, 8, 9, 11, 13, 10_000, 70_001} {
		filter := make(bloom.Filter, size)
		bits := filter.BitsOf(hash)
		for _, bit := range bits {
			filter[bit/8] |= 1 << (bit % 8)
		}
		require.True(t, filter.MayContain(hash), "banana has the bits %v in a filter of %d bytes, and just those are set", bits, size)

		for _, bit := range bits {
			allButOne := bloom.Filter(bytes.Repeat([]byte{0xff}, size))
			allButOne[bit/8] ^= 1 << (bit % 8)
			require.False(t, allButOne.MayContain(hash), "banana has the bits %v in a filter of %d bytes, and bit %d is clear", bits, size, bit)
		}
	}
}

func TestAFilterOfNoKeysRulesOutEverything(t *testing.T) {
	filter := bloom.New(nil)
	require.Equal(t, "0000000000000000", hex.EncodeToString(filter), "the filter of no keys")
	require.False(t, mayContain(filter, "apple"), "no bit is set, so apple was not added")
	require.False(t, filter.MayContain(0), "no bit is set, and the hash 0 is one like any other")
}

func TestAFilterOfNoBytesRulesOutNothing(t *testing.T) {
	require.True(t, mayContain(nil, "apple"), "a nil filter proves nothing")
	require.True(t, mayContain(bloom.Filter{}, "apple"), "an empty filter proves nothing")
}

func TestAFilterKnowsItsKeysAndRulesOutAllButOnePercentOfOthers(t *testing.T) {
	const count = 20_000
	var present, absent []string
	for i := range count {
		present = append(present, fmt.Sprintf("%016d", 2*i))
		absent = append(absent, fmt.Sprintf("%016d", 2*i+1))
	}
	filter := filterOf(present...)
	require.Equal(t, count*10/8, len(filter), "a filter must take ten bits for each key")

	for _, key := range present {
		require.True(t, mayContain(filter, key), "a filter must never rule out %q, which was added", key)
	}

	falsePositives := 0
	for _, key := range absent {
		if mayContain(filter, key) {
			falsePositives++
		}
	}
	// With 10 bits for each key and 7 probes, the theory gives (1 − e^(−7/10))^7, or 0.82%.
	rate := float64(falsePositives) / count
	require.InDelta(t, 0.0082, rate, 0.003, "the rate of false positives must be near the theory's")
}

func TestATinyFilterIsNoWorse(t *testing.T) {
	filter := filterOf("a", "b")
	falsePositives := 0
	for i := range 10_000 {
		if mayContain(filter, fmt.Sprint(i)) {
			falsePositives++
		}
	}
	require.Less(t, falsePositives, 5, "the smallest filter has 32 bits for each of two keys, so it must have next to no false positives")
}
