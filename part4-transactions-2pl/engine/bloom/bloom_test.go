package bloom_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/bloom"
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
	for _, size := range []int{1, 7, 8, 13, 10_000} {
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
