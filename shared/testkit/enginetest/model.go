package enginetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

const (
	modelKeys  = 200
	modelSteps = 3000
)

// Model does the same seeded, random things to the engine and to a map, with
// reopens, crashes and, where the engine has them, flushes and compactions.
// The two must always agree.
func Model(t *testing.T, e Engine) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			m := &modelTest{
				fixture: newFixture(t, e),
				random:  rand.New(rand.NewPCG(seed, 0)),
				model:   map[string]string{},
			}
			m.run()
		})
	}
}

// A modelTest is a database, and a map that says what it should hold.
type modelTest struct {
	*fixture
	random *rand.Rand
	model  map[string]string
}

func (m *modelTest) run() {
	for step := range modelSteps {
		m.takeStep(step)
	}

	m.reopen()
	for i := range modelKeys {
		m.compare(modelSteps, numberedKey(i))
	}
}

// takeStep does one random thing. Of 1000 steps, about 500 are puts and 200 are
// deletes. A few disturb the database, and the rest are reads.
func (m *modelTest) takeStep(step int) {
	key := numberedKey(m.random.IntN(modelKeys))
	choice := m.random.IntN(1000)
	tables, hasTables := m.db.(tableDB)

	switch {
	case choice < 500:
		// The value tells which step wrote it, and its length varies.
		repeats := m.random.IntN(12)
		value := strings.Repeat(fmt.Sprintf("%d;", step), repeats)
		m.model[key] = value
		m.put(key, value)
	case choice < 700:
		delete(m.model, key)
		m.delete(key)
	case choice < 704:
		m.reopen()
	case choice < 708:
		seed := m.random.Uint64()
		m.crashAndRecover(simdisk.Loss{Data: simdisk.DataTorn, Names: simdisk.NamesSome, Seed: seed})
	case choice < 720 && hasTables:
		require.NoError(m.t, tables.Flush())
	case choice < 722 && hasTables:
		require.NoError(m.t, tables.Compact())
	default:
		m.compare(step, key)
	}
}

func (m *modelTest) compare(step int, key string) {
	want, ok := m.model[key]
	if !ok {
		want = absent
	}
	require.Equal(m.t, want, m.get(key), "step %d: %s differs from the model", step, key)
}
