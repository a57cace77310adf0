package iterator_test

import (
	"errors"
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

// readAll returns an iterator's entries from the first one on.
func readAll(t *testing.T, it iterator.Iterator) []keys.Entry {
	t.Helper()
	it.First()
	return readRest(t, it)
}

// readRest returns an iterator's entries from the current one on.
func readRest(t *testing.T, it iterator.Iterator) []keys.Entry {
	t.Helper()
	var entries []keys.Entry
	for it.Valid() {
		entries = append(entries, keys.Entry{Key: it.Key(), Value: it.Value()})
		it.Next()
	}
	it.Next()
	require.False(t, it.Valid(), "past the end, Next must do nothing")
	return entries
}

var errBroken = errors.New("broken")

// failingAfter returns an iterator that gives some entries, and then fails.
func failingAfter(entries ...keys.Entry) iterator.Iterator {
	return failingIterator{Iterator: over(entries...)}
}

type failingIterator struct {
	iterator.Iterator
}

func (it failingIterator) Err() error {
	if it.Valid() {
		return nil
	}
	return errBroken
}
