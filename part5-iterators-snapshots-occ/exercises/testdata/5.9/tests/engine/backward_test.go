package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

func TestBackwardIsTheReverseOfForward(t *testing.T) {
	r := newRig(t, tiny)
	random := rand.New(rand.NewPCG(9, 9))
	pick := func() string { return string(key(random.IntN(60))) }
	for step := range 1000 {
		r.write(fmt.Sprintf("%s=%d -%s", pick(), step, pick()))
		if step%10 != 0 {
			continue
		}
		lower := []string{"", pick()}[step/10%2]
		upper := []string{"", pick()}[step/20%2]
		want := scan(t, r, lower, upper)
		var rows []string
		r.must(r.Backward(bound(lower), bound(upper), func(key, value []byte) bool {
			rows = append(rows, fmt.Sprintf("%s=%s", key, value))
			clear(key)
			r.write(pick() + "=meanwhile")
			return true
		}))
		slices.Reverse(rows)
		require.Equal(t, want, strings.Join(rows, " "), "step %d", step)
	}
}

func TestBackwardReadsOnlyWhatItNeeds(t *testing.T) {
	r := newRig(t, manual)
	for i := range 5000 {
		r.must(r.Put(key(i), make([]byte, 100)))
	}
	r.must(r.Flush())
	reads := 0
	next := 3999
	r.disk.SetHook(func(simdisk.Op) error { reads++; return nil })
	r.must(r.Backward(nil, key(4000), func(k, _ []byte) bool {
		require.Equal(t, key(next), k)
		next--
		return next >= 3900
	}))
	require.Equal(t, 3899, next)
	require.Less(t, reads, 20)
	require.Zero(t, r.Stats().Pinned)
}
