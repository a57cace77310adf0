package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// A pastState is a snapshot, an iterator and a copy of the model, all made at the
// same step.
type pastState struct {
	snapshot *engine.Snapshot
	iterator *engine.DBIter
	model    model
}

// requireSnapshotAgrees compares a scan of the snapshot, and a Get of the scan's
// lower bound, with the copy of the model.
func (past pastState) requireSnapshotAgrees(t *testing.T, lower, upper string, step int) {
	t.Helper()
	promise := fmt.Sprintf("a snapshot must agree with its copy of the map, at step %d", step)
	require.Equal(t, past.model.scan(lower, upper), scan(t, past.snapshot, lower, upper), promise)

	if value, ok := past.model[lower]; ok {
		requireValue(t, past.snapshot, lower, value, promise)
	} else {
		requireAbsent(t, past.snapshot, lower, promise)
	}
}

// release releases the snapshot, and only then reads the iterator and closes it.
func (past pastState) release(t *testing.T, step int) {
	t.Helper()
	past.snapshot.Release()
	want := past.model.scan(unbounded, unbounded)
	require.Equal(t, want, collectAndClose(t, past.iterator),
		"an old iterator must agree with its copy of the map, at step %d", step)
}

func TestScansAndSnapshotsAgreeWithCopiesOfAMap(t *testing.T) {
	const keys = 80
	const mostPastStates = 6
	requireKeptGarbageIsNotDue(t)
	db := newTestDB(t, tinySizes)
	random := rand.New(rand.NewPCG(5, 5))
	present := model{}
	var pastStates []pastState

	for step := range 4000 {
		key := numberedKey(random.IntN(keys))
		upper := numberedKey(random.IntN(keys))
		// Half of the steps are puts, a fifth are deletes, and a quarter are reads.
		choice := random.IntN(200)
		switch {
		case choice < 100:
			value := strconv.Itoa(step)
			db.put(key, value)
			present[key] = value

		case choice < 140:
			db.delete(key)
			delete(present, key)

		case choice < 141:
			db.compact()

		case choice < 145:
			level := choice - 141
			db.compactLevel(level)

		case choice < 150:
			pastStates = append(pastStates, pastState{
				snapshot: db.GetSnapshot(),
				iterator: db.NewIterator(nil, nil),
				model:    maps.Clone(present),
			})

		case len(pastStates) > mostPastStates:
			i := random.IntN(len(pastStates))
			pastStates[i].release(t, step)
			pastStates = slices.Delete(pastStates, i, i+1)

		case choice < 180 && len(pastStates) > 0:
			i := random.IntN(len(pastStates))
			pastStates[i].requireSnapshotAgrees(t, key, upper, step)

		default:
			require.Equal(t, present.scan(key, upper), scan(t, db, key, upper),
				"a scan must agree with the map, at step %d", step)
		}
	}
}
