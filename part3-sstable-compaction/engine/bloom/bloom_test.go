package bloom_test

import (
	"encoding/hex"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/bloom"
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

// Filters are stored. If a key picked other bits, old tables would hide their keys.
func TestAFilterHasAFixedEncoding(t *testing.T) {
	smallest := filterOf("apple", "banana")
	require.Equal(t, "8214200340200050", hex.EncodeToString(smallest), "the stored format must not change")

	// Ten keys need 100 bits, which are rounded up to 13 bytes.
	larger := filterOf("user0", "user1", "user2", "user3", "user4", "user5", "user6", "user7", "user8", "user9")
	require.Equal(t, "93fb163145c8f1806247a84cef", hex.EncodeToString(larger), "the stored format must not change")
}
