package engine

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine/keys"
	"example.com/terrace/part2-memtable/engine/record"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// dbThatHasPublished returns an empty database whose published number is seq.
func dbThatHasPublished(t *testing.T, seq uint64) *DB {
	t.Helper()
	db, err := Open("db", &Options{FS: simdisk.New()})
	require.NoError(t, err)
	db.published.Store(seq)
	return db
}

func TestTheFieldPublishedAloneSaysWhichNumberIsNext(t *testing.T) {
	db := dbThatHasPublished(t, 1<<40)
	require.EqualValues(t, uint64(1<<40), db.readSeq(), "readSeq, when 1<<40 is published")

	require.NoError(t, db.Put([]byte("a"), []byte("1")))
	require.Equal(t, uint64(1<<40+1), db.published.Load(), "the published number, after one more Put")
	entry, _ := db.mem.Get([]byte("a"), 1<<41)
	require.EqualValues(t, uint64(1<<40+1), entry.Key.Seq(), "the number of that Put's entry")
	require.NoError(t, db.Close())
}

func TestEveryKindOfWriteIsAddedAndThenPublished(t *testing.T) {
	writes := []record.Write{
		{Kind: record.Put, Key: []byte("a"), Value: []byte("1")},
		{Kind: record.Put, Key: []byte("a"), Value: []byte{}},
		{Kind: record.Delete, Key: []byte("a")},
	}
	for _, w := range writes {
		db := dbThatHasPublished(t, 4)
		var steps []string
		note := func(event Event) string {
			entry, _ := db.mem.Get(w.Key, 9)
			return fmt.Sprintf("%T%v with a@%d in the memtable and %d published", event, event, entry.Key.Seq(), db.published.Load())
		}
		db.trace = func(event Event) { steps = append(steps, note(event)) }
		require.NoError(t, db.write(w))

		want := []string{
			fmt.Sprintf("engine.InsertEvent%v with a@5 in the memtable and 4 published", InsertEvent{Write: w, Seq: 5}),
			fmt.Sprintf("engine.PublishEvent%v with a@5 in the memtable and 5 published", PublishEvent{Seq: 5}),
		}
		require.Equal(t, want, steps, "the trace calls of the write %+v", w)
		require.NoError(t, db.Close())
	}
}

func TestGetSearchesAtThePublishedNumberAndUnderWriteMu(t *testing.T) {
	db := dbThatHasPublished(t, 5)
	key := []byte("a")
	db.mem.Add(keys.New(key, 1, record.Put), []byte("a@1"))
	db.mem.Add(keys.New(key, 6, record.Put), []byte("a@6"))

	var value []byte
	var err error
	waittest.AtFirstUnlock(&db.writeMu,
		func() { value, err = db.Get(key) },
		func() { db.mem.Add(keys.New(key, 3, record.Put), []byte("a@3")) },
	)
	require.NoError(t, err)
	require.Equal(t, "a@1", string(value), "Get(a) at 5, among a@6 and a@1, if a@3 is added as soon as it has let go of writeMu")
	require.NoError(t, db.Close())
}
