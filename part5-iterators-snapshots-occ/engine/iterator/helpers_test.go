package iterator_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// put returns an entry with no value.
func put(user string, seq keys.Seq) keys.Entry {
	return putValue(user, seq, "")
}

func putValue(user string, seq keys.Seq, value string) keys.Entry {
	return keys.Entry{Key: keys.New([]byte(user), seq, record.Put), Value: []byte(value)}
}

// over returns an iterator over the given entries.
func over(entries ...keys.Entry) iterator.Iterator {
	m := memtable.New()
	for _, entry := range entries {
		m.Add(entry.Key, entry.Value)
	}
	return m.NewIterator()
}

// readAll returns a copy of each of an iterator's entries.
func readAll(t *testing.T, it iterator.Iterator) []keys.Entry {
	t.Helper()
	it.First()
	return readRest(t, it)
}

// readRest returns a copy of each of an iterator's entries from the current one on.
func readRest(t *testing.T, it iterator.Iterator) []keys.Entry {
	t.Helper()
	var entries []keys.Entry
	for it.Valid() {
		if len(entries) > 10_000 {
			t.Fatalf("the iterator does not come to an end; it begins with %v", names(entries[:5]))
		}
		key := it.Key()
		key.User = bytes.Clone(key.User)
		entries = append(entries, keys.Entry{Key: key, Value: bytes.Clone(it.Value())})
		it.Next()
	}
	it.Next()
	require.False(t, it.Valid(), "past the end, Next must do nothing")
	return entries
}

// names describes entries for a failure's message, as "a@1" or "a@1=red".
func names(entries []keys.Entry) []string {
	var described []string
	for _, entry := range entries {
		name := fmt.Sprintf("%s@%d", entry.Key.User, entry.Key.Seq())
		if len(entry.Value) > 0 {
			name += "=" + string(entry.Value)
		}
		described = append(described, name)
	}
	return described
}

var errBroken = errors.New("broken")

// failingAfter returns an iterator that gives some entries, and then fails.
func failingAfter(entries ...keys.Entry) iterator.Iterator {
	entries = append([]keys.Entry{put(brokenKey, 1)}, entries...)
	return &failingIterator{Iterator: over(entries...)}
}

// brokenKey sorts after every other key in these tests.
const brokenKey = "\xff"

// A failingIterator fails for good when it comes to brokenKey.
type failingIterator struct {
	iterator.Iterator
	err error
}

func (it *failingIterator) Valid() bool {
	return it.Err() == nil && it.Iterator.Valid()
}

func (it *failingIterator) Next() {
	if it.Valid() {
		it.Iterator.Next()
	}
}

func (it *failingIterator) Err() error {
	if it.Iterator.Valid() && string(it.Key().User) == brokenKey {
		it.err = errBroken
	}
	return it.err
}

// unreadable is a value that a tableLike iterator fails to read.
const unreadable = "unreadable"

// A tableLike iterator takes all the liberties that one over a table may take. It reuses
// the memory of its key and value, and reading a value is work that can fail.
type tableLike struct {
	iterator.Iterator
	moves      int
	valuesRead int

	lent    [][]byte // the slices that it has returned since it last moved
	err     error
	stopped bool // whether it has been moved since it failed
}

func likeATable(entries ...keys.Entry) *tableLike {
	return &tableLike{Iterator: over(entries...)}
}

func (it *tableLike) First() {
	it.leaveEntry()
	it.Iterator.First()
}

func (it *tableLike) Next() {
	it.leaveEntry()
	it.Iterator.Next()
}

// leaveEntry overwrites every key and value that the iterator has returned.
func (it *tableLike) leaveEntry() {
	for _, data := range it.lent {
		copy(data, bytes.Repeat([]byte("?"), len(data)))
	}
	it.lent = nil
	it.moves++
	it.stopped = it.err != nil
}

func (it *tableLike) lend(data []byte) []byte {
	data = bytes.Clone(data)
	it.lent = append(it.lent, data)
	return data
}

func (it *tableLike) Key() keys.Internal {
	key := it.Iterator.Key()
	key.User = it.lend(key.User)
	return key
}

func (it *tableLike) Value() []byte {
	it.valuesRead++
	value := it.Iterator.Value()
	if string(value) == unreadable {
		it.err = errBroken
		return nil
	}
	return it.lend(value)
}

func (it *tableLike) Valid() bool { return !it.stopped && it.Iterator.Valid() }
func (it *tableLike) Err() error  { return it.err }

// requireStaysFailed checks that no move gets a failed iterator going again.
func requireStaysFailed(t *testing.T, it iterator.Iterator) {
	t.Helper()
	it.Next()
	require.False(t, it.Valid(), "after a failure, Next must find no entry")
	require.ErrorIs(t, it.Err(), errBroken, "Next must not clear the error")
	it.First()
	require.False(t, it.Valid(), "after a failure, First must find no entry")
	require.ErrorIs(t, it.Err(), errBroken, "First must not clear the error")
}
