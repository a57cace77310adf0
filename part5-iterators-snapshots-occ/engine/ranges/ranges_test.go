package ranges

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestANilUpperBoundIsNoEndAndAnEmptyOneIsNoKeys(t *testing.T) {
	r, nonEmpty := New([]byte("b"), nil)
	require.True(t, nonEmpty && r.Contains("b") && r.Contains("\xff\xff") && !r.Contains("a"))
	for _, upper := range []string{"", "a", "b"} {
		_, nonEmpty := New([]byte("b"), []byte(upper))
		require.False(t, nonEmpty, "%q", upper)
	}
	require.False(t, Point("a").Contains("a\x00"))
}

func TestASetAgreesWithAPlainList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	key := func(i int) string { return fmt.Sprintf("%04d", i) }
	var set Set
	var list []Range
	for i := range 300 {
		from := random.IntN(2000)
		r := Range{key(from), key(from + 1 + random.IntN(8))}
		if i == 250 {
			r = Range{key(1500), ""}
		}
		set.Add(r)
		list = append(list, r)
		for range 20 {
			k := key(random.IntN(2100))
			require.Equal(t, slices.ContainsFunc(list, func(r Range) bool { return r.Contains(k) }), set.Overlaps(Point(k)), k)
		}
	}
	all := set.All()
	for i := 1; i < len(all); i++ {
		require.False(t, all[i-1].endsAfter(all[i].Lower))
	}
}
