package memtable_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// keyAfterSeek seeks, and describes where the iterator then is, such as "b@6".
func keyAfterSeek(it *memtable.Iterator, target keys.Internal) string {
	it.Seek(target)
	if !it.Valid() {
		return "the end"
	}
	return fmt.Sprintf("%s@%d", it.Key().User, it.Key().Seq())
}

func TestSeekInAMemtableFindsTheFirstEntryAtOrAfterItsTarget(t *testing.T) {
	m := memtable.New()
	it := m.NewIterator()
	require.Equal(t, "the end", keyAfterSeek(it, keys.At([]byte("a"), 9)), "Seek in an empty memtable")

	m.Add(keys.New([]byte("b"), 6, record.Put), nil)
	m.Add(keys.New([]byte("b"), 2, record.Delete), nil)
	m.Add(keys.New([]byte("d"), 4, record.Put), nil)
	seeks := []struct {
		user    string
		readSeq keys.Seq
		want    string
	}{
		{"a", 9, "b@6"},
		{"b", 6, "b@6"},
		{"b", 5, "b@2"},
		{"b", 1, "d@4"},
		{"d", 3, "the end"},
		{"c", 1, "d@4"},
		{"", keys.Latest, "b@6"},
	}
	for _, seek := range seeks {
		got := keyAfterSeek(it, keys.At([]byte(seek.user), seek.readSeq))
		require.Equal(t, seek.want, got, "Seek to %s@%d among b@6, b@2 and d@4", seek.user, seek.readSeq)
	}

	exact := keys.New([]byte("d"), 4, record.Put)
	require.Equal(t, "d@4", keyAfterSeek(it, exact), "Seek to an entry's own internal key")
}

func TestSeekInAMemtableUsesTheExpressLanes(t *testing.T) {
	m := memtable.New()
	for i := range 1000 {
		m.Add(keys.New(fmt.Appendf(nil, "%03d", i), 1, record.Put), nil)
	}

	var got string
	links := memtable.LinksLoadedBy(func() {
		got = keyAfterSeek(m.NewIterator(), keys.At([]byte("999"), 1))
	})

	require.Equal(t, "999@1", got, "Seek to the last of 1,000 keys")
	require.Less(t, links, 200, "the links that this Seek loads; it must not walk there from the first key")
}

func TestSeekInAMemtableDoesNotWalkFromWhereItIsOrThroughTheVersionsOfAKey(t *testing.T) {
	m := memtable.New()
	for seq := range keys.Seq(1000) {
		m.Add(keys.New([]byte("k"), seq+1, record.Put), nil)
	}
	it := m.NewIterator()
	it.First()

	var got string
	links := memtable.LinksLoadedBy(func() {
		got = keyAfterSeek(it, keys.At([]byte("k"), 1))
	})

	require.Equal(t, "k@1", got, "Seek from the newest to the oldest of 1,000 versions")
	require.Less(t, links, 200, "the links that this Seek loads")
}
