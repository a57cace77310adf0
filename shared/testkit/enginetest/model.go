package enginetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

// tables is the part of the API that arrives with part 3.
type tables interface {
	Flush() error
	Compact() error
}

// Model does the same seeded, random things to the engine and to a map, with
// reopens, crashes and, where the engine has them, flushes and compactions.
// The two must always agree.
func Model(t *testing.T, e Engine) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			runModel(t, newRig(t, e, false), rand.New(rand.NewPCG(seed, 0)))
		})
	}
}

func runModel(t *testing.T, r *rig, random *rand.Rand) {
	const keys, steps = 200, 3000
	model := map[string]string{}
	check := func(step int, k string) {
		want, ok := model[k]
		if !ok {
			want = absent
		}
		require.Equal(t, want, r.get(k), "step %d: %s differs from the model", step, k)
	}
	for step := range steps {
		k := key(random.IntN(keys))
		lsm, hasTables := r.db.(tables)
		switch n := random.IntN(1000); {
		case n < 500:
			model[k] = strings.Repeat(fmt.Sprint(step, ";"), random.IntN(12))
			r.put(k, model[k])
		case n < 700:
			delete(model, k)
			require.NoError(t, r.db.Delete([]byte(k)))
		case n < 704:
			r.reopen()
		case n < 708:
			r.crash(simdisk.Loss{Data: simdisk.DataTorn, Names: simdisk.NamesSome, Seed: random.Uint64()})
		case n < 720 && hasTables:
			require.NoError(t, lsm.Flush())
		case n < 722 && hasTables:
			require.NoError(t, lsm.Compact())
		default:
			check(step, k)
		}
	}
	r.reopen()
	for i := range keys {
		check(steps, key(i))
	}
}
