package enginetest

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	maxKeySize   = 64 << 10
	maxValueSize = 64 << 20
)

// Basics checks Put, Get and Delete. Several of its tests check twice. The first
// answer comes from memory, and the one after the reopen comes from the disk.
func Basics(t *testing.T, e Engine) {
	run(t, e, "the last write to a key wins", func(_ *testing.T, f *fixture) {
		f.put("a", "1")
		f.put("a", "2")
		f.put("b", "1")
		f.put("c", "1")
		f.delete("b")
		f.delete("c")
		f.delete("never")
		f.put("c", "3")

		for range 2 {
			f.requireValue("a", "2")
			f.requireValue("b", absent)
			f.requireValue("c", "3")
			f.requireValue("never", absent)
			f.reopen()
		}
	})

	run(t, e, "an empty value is a value", func(t *testing.T, f *fixture) {
		require.NoError(t, f.db.Put([]byte("nil"), nil))
		f.put("empty", "")

		for range 2 {
			f.requireValue("nil", "")
			f.requireValue("empty", "")
			f.reopen()
		}
	})

	run(t, e, "no byte is special", func(_ *testing.T, f *fixture) {
		keys := []string{"a", "a b", "a\n", "a\x00", "a\x00\x00", "\x00", "\xff", strings.Repeat("\xff", 9)}
		for _, key := range keys {
			f.put(key, key+" \n"+key)
		}

		f.reopen()
		for _, key := range keys {
			f.requireValue(key, key+" \n"+key)
		}
	})

	run(t, e, "no slice is shared with the caller", func(t *testing.T, f *fixture) {
		key := []byte("key")
		value := []byte("value")
		require.NoError(t, f.db.Put(key, value))
		clear(key)
		clear(value)

		for range 2 {
			got, err := f.db.Get([]byte("key"))
			require.NoError(t, err)
			clear(got[:cap(got)]) // An append could reach as far as the capacity.
			f.requireValue("key", "value")
			f.reopen()
		}
	})

	run(t, e, "an empty key is refused", func(t *testing.T, f *fixture) {
		_, err := f.db.Get(nil)
		require.ErrorIs(t, err, f.ErrEmptyKey)
		require.ErrorIs(t, f.db.Put([]byte{}, []byte("v")), f.ErrEmptyKey)
		require.ErrorIs(t, f.db.Delete(nil), f.ErrEmptyKey)
	})

	run(t, e, "past a limit nothing changes", func(t *testing.T, f *fixture) {
		longKey := make([]byte, maxKeySize+1)
		longValue := make([]byte, maxValueSize+1)
		f.put("a", "old")

		_, err := f.db.Get(longKey)
		require.ErrorIs(t, err, f.ErrTooLarge, "Get of a key of MaxKeySize+1 bytes")
		require.ErrorIs(t, f.db.Put(longKey, nil), f.ErrTooLarge, "Put of a key of MaxKeySize+1 bytes")
		require.ErrorIs(t, f.db.Delete(longKey), f.ErrTooLarge, "Delete of a key of MaxKeySize+1 bytes")
		require.ErrorIs(t, f.db.Put([]byte("a"), longValue), f.ErrTooLarge, "Put of a value of MaxValueSize+1 bytes")

		f.put("b", "new")
		f.reopen()
		f.requireValue("a", "old")
	})
}

// Largest checks that the limits are inclusive, with a key and a value of
// exactly the largest size.
func Largest(t *testing.T, e Engine) {
	key := make([]byte, maxKeySize)
	value := make([]byte, maxValueSize)
	value[len(value)-1] = 7

	f := newFixture(t, e)
	require.NoError(t, f.db.Put(key, value))
	f.reopen()

	// On a failure, require.Equal would print all 64 MiB.
	got, err := f.db.Get(key)
	require.NoError(t, err)
	require.Equal(t, len(value), len(got))
	require.True(t, bytes.Equal(value, got), "the value must come back as it was written")
}
