package iterator_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// of returns an iterator over entries such as "a1 b7": a letter and a sequence number.
func of(entries string) iterator.Iterator {
	m := memtable.New()
	for e := range strings.FieldsSeq(entries) {
		m.Add(keys.New([]byte(e[:1]), keys.Seq(e[1]-'0'), record.Put), []byte(e))
	}
	return m.NewIterator()
}

// rest lists the entries from where the iterator stands.
func rest(it iterator.Iterator) string {
	var seen []string
	for ; it.Valid(); it.Next() {
		seen = append(seen, string(it.Value()))
	}
	it.Next() // past the end, this must do nothing
	return strings.Join(seen, " ")
}

func all(it iterator.Iterator) string {
	it.First()
	return rest(it)
}

var errBroken = errors.New("broken")

// failing fails where its iterator would end.
type failing struct{ iterator.Iterator }

func (f failing) Err() error {
	if f.Valid() {
		return nil
	}
	return errBroken
}

// parts opens each string as an iterator; "!" cannot be opened.
type parts []string

func (p parts) Len() int { return len(p) }

func (p parts) Open(i int) (iterator.Iterator, error) {
	if p[i] == "!" {
		return nil, fmt.Errorf("part %d: %w", i, errBroken)
	}
	return of(p[i]), nil
}

func (p parts) Find(target keys.Internal) (i int) {
	for i < len(p) && p[i][len(p[i])-2] < target.User[0] {
		i++
	}
	return i
}

func merge(children ...iterator.Iterator) iterator.Iterator {
	return iterator.Merge(keys.Compare, children...)
}

func TestSeekGoesForwardAndBack(t *testing.T) {
	it := merge(of("b9 d8"), iterator.Chain(parts{"a5 b6", "e4"}))
	for target, want := range map[string]string{"c9": "d8 e4", "b7": "b6 d8 e4", "a9": "a5 b9 b6 d8 e4", "f9": ""} {
		it.Seek(keys.At([]byte(target[:1]), keys.Seq(target[1]-'0')))
		require.Equal(t, want, rest(it), "from %s", target)
	}
}

func TestATieGoesToTheNewerSource(t *testing.T) {
	it := merge(of("b1newer"), of("a1 b1older"), of("b1oldest"))
	require.Equal(t, "a1 b1newer b1older b1oldest", all(it))
}

func TestMergeGivesAllEntriesByKeyAndNewestFirst(t *testing.T) {
	it := merge(of("b9 d8"), of(""), of("a5 b6 e4"), of("b1 c2"))
	for range 2 {
		require.Equal(t, "a5 b9 b6 b1 c2 d8 e4", all(it))
		require.NoError(t, it.Err())
	}
	require.Empty(t, all(merge()))
}

func TestAnyChildsErrorStopsAMerge(t *testing.T) {
	it := merge(failing{of("b9")}, of("a1 c1"))
	require.Equal(t, "a1 b9", all(it))
	require.ErrorIs(t, it.Err(), errBroken)

	it = merge(of("a1"), failing{of("")})
	require.Empty(t, all(it))
	require.ErrorIs(t, it.Err(), errBroken)
}

func TestChainWalksItsPartsInTurn(t *testing.T) {
	it := iterator.Chain(parts{"", "a1 b1", "", "c1"})
	require.Equal(t, "a1 b1 c1", all(it))
	require.NoError(t, it.Err())
}

func TestAPartThatCannotBeOpenedStopsAChain(t *testing.T) {
	it := iterator.Chain(parts{"a1", "!", "c1"})
	require.Equal(t, "a1", all(it))
	require.ErrorIs(t, it.Err(), errBroken)
}
