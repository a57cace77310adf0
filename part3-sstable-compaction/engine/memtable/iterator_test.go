package memtable_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

// walkFromFirst describes each entry that an iterator gives, as in "a@1=red".
func walkFromFirst(it *memtable.Iterator) []string {
	const limit = 1000 // An iterator that never ends must fail its test, and not hang it.
	var entries []string
	for it.First(); it.Valid() && len(entries) < limit; it.Next() {
		value := string(it.Value())
		if it.Key().IsTombstone() {
			value = "tombstone"
		}
		entries = append(entries, fmt.Sprintf("%s@%d=%s", it.Key().User, it.Key().Seq(), value))
	}
	return entries
}

func TestAnIteratorOverAnEmptyMemtableFindsNothing(t *testing.T) {
	it := memtable.New().NewIterator()
	require.Empty(t, walkFromFirst(it), "the head of the skip list is not an entry")
	require.NoError(t, it.Err(), "the end is not an error")
}

func TestAMemtableIteratorGivesEveryVersionAndTombstoneInOrder(t *testing.T) {
	m := memtable.New()
	m.Add(keys.New([]byte("b"), 1, record.Put), []byte("old"))
	m.Add(keys.New([]byte("a"), 2, record.Put), []byte("red"))
	m.Add(keys.New([]byte("b"), 3, record.Put), []byte("new"))
	m.Add(keys.New([]byte("a"), 4, record.Delete), nil)
	want := []string{"a@4=tombstone", "a@2=red", "b@3=new", "b@1=old"}

	it := m.NewIterator()
	require.False(t, it.Valid(), "a new iterator must not be at an entry")
	it.Next()
	require.False(t, it.Valid(), "before First, Next must do nothing")

	require.Equal(t, want, walkFromFirst(it), "the entries, by key and then newest first")
	it.Next()
	require.False(t, it.Valid(), "past the end, Next must do nothing")
	require.Equal(t, want, walkFromFirst(it), "First must start the walk again")
}

func TestAMemtableIteratorMissesNoneOfManyEntries(t *testing.T) {
	m := memtable.New()
	var want []string
	for i := range 200 {
		key := fmt.Sprintf("%03d", i)
		m.Add(keys.New([]byte(key), keys.Seq(i+1), record.Put), []byte("v"))
		want = append(want, fmt.Sprintf("%s@%d=v", key, i+1))
	}
	require.Equal(t, want, walkFromFirst(m.NewIterator()), "only level 0 of the skip list has every entry")
}

func TestAMemtableIteratorWalksTheListItselfAndNotACopy(t *testing.T) {
	m := memtable.New()
	it := m.NewIterator()
	m.Add(keys.New([]byte("a"), 1, record.Put), nil)
	it.First()
	require.True(t, it.Valid(), "First must find an entry that was added after NewIterator")

	m.Add(keys.New([]byte("b"), 2, record.Put), nil)
	it.Next()
	require.True(t, it.Valid(), "Next must find an entry that was added ahead of the iterator")
	require.Equal(t, "b", string(it.Key().User), "the key after a")
}

func TestAMemtableIteratorFindsWhatIsAddedJustAheadOfItButStaysAtItsEnd(t *testing.T) {
	m := memtable.New()
	add := func(user string, seq keys.Seq) { m.Add(keys.New([]byte(user), seq, record.Put), nil) }
	it := m.NewIterator()
	it.First()
	add("b", 1)
	add("d", 2)
	it.Next()
	require.False(t, it.Valid(), "First found the memtable empty, so Next must do nothing")

	it.First()
	add("c", 3)
	add("b", 4)
	add("a", 5)
	require.EqualValues(t, 1, it.Key().Seq(), "the iterator must stay at b@1 while entries are added around it")
	it.Next()
	require.Equal(t, "c", string(it.Key().User), "c was added between b and d while the iterator was at b")
	it.Next()
	it.Next()
	add("e", 6)
	it.Next()
	require.False(t, it.Valid(), "past the end, Next must do nothing, even if the list has grown since")
	require.Equal(t, []string{"a@5=", "b@4=", "b@1=", "c@3=", "d@2=", "e@6="}, walkFromFirst(it), "First must go to the entry that is first by then")
}

func TestAMemtableIteratorFollowsLinksAndDoesNotSearch(t *testing.T) {
	m := memtable.New()
	for i := range 500 {
		m.Add(keys.New(fmt.Appendf(nil, "%03d", i), 1, record.Put), nil)
	}
	loads := memtable.LinksLoadedBy(func() { walkFromFirst(m.NewIterator()) })
	require.LessOrEqual(t, loads, 1500, "the links loaded in a walk over 500 entries, which needs one for each")
}
