package bloom

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFilterKnowsItsKeysAndRulesOutAllButOnePercentOfOthers(t *testing.T) {
	const count = 20_000
	hash := func(i int) uint64 { return Hash(fmt.Appendf(nil, "%016d", i)) }
	var hashes []uint64
	for i := range count {
		hashes = append(hashes, hash(2*i))
	}
	f := New(hashes)
	falsePositives := 0
	for i := range count {
		require.True(t, f.MayContain(hash(2*i)), "a filter must never rule out a key that was added")
		if f.MayContain(hash(2*i + 1)) {
			falsePositives++
		}
	}
	require.Len(t, f, count*10/8)
	require.InDelta(t, 0.0082, float64(falsePositives)/count, 0.003)
}

func TestATinyFilterIsNoWorse(t *testing.T) {
	falsePositives := 0
	for i := range 10_000 {
		if New([]uint64{Hash([]byte("a")), Hash([]byte("b"))}).MayContain(Hash(fmt.Append(nil, i))) {
			falsePositives++
		}
	}
	require.Less(t, falsePositives, 5, "with 32 bits a key, there should be next to none")
}

// Filters are stored. With another hash, old tables would hide their keys.
func TestAFilterHasAFixedEncoding(t *testing.T) {
	require.Equal(t, "8214200340200050", fmt.Sprintf("%x", New([]uint64{Hash([]byte("apple")), Hash([]byte("banana"))})))
}
