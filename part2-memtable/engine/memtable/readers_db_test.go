package memtable_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine"
	"example.com/terrace/part2-memtable/engine/memtable"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// This is a test of DB.Get. It is here because only this package can stop a search midway.
func TestAGetKeepsItsReadSequenceNumberIfAWriteIsPublishedMidway(t *testing.T) {
	cases := []struct{ key, want string }{
		{key: "a", want: `reads at 1, finds number 1, returns "old" and <nil>`},
		{key: "b", want: `reads at 1, finds number 0, returns "" and key not found`},
	}
	for _, c := range cases {
		for point := 1; ; point++ {
			got, reached := getWithPutAt(t, c.key, point)
			require.Equal(t, c.want, got, "Get(%s) after PUT a old, if PUT %[1]s new is done just before its load number %d", c.key, point)
			if !reached {
				break
			}
		}
	}
}

// getWithPutAt describes a Get of key, before whose load number point the same key is written.
// It also reports whether the Get has got that far.
func getWithPutAt(t *testing.T, key string, point int) (description string, reached bool) {
	trace := func(event engine.Event) {
		switch e := event.(type) {
		case engine.ReadEvent:
			description += fmt.Sprintf("reads at %d, ", e.ReadSeq)
		case engine.ProbeEvent:
			description += fmt.Sprintf("finds number %d, ", e.Entry.Key.Seq())
		}
	}
	db, err := engine.Open("db", &engine.Options{FS: simdisk.New(), Trace: trace})
	require.NoError(t, err)
	require.NoError(t, db.Put([]byte("a"), []byte("old")))

	stops := 0
	putAtPoint := func() error {
		stops++
		var putErr error
		if stops == point && !waittest.Meanwhile(func() { putErr = db.Put([]byte(key), []byte("new")) }) {
			return errors.New("a Put waits for a Get that is in its search; Get must take no lock")
		}
		return putErr
	}

	var value []byte
	var getErr error
	err = memtable.RunWithStops(func() { value, getErr = db.Get([]byte(key)) }, putAtPoint)
	require.NoError(t, err)
	require.NoError(t, db.Close())
	if errors.Is(getErr, engine.ErrNotFound) {
		getErr = engine.ErrNotFound // It may have been wrapped.
	}
	return description + fmt.Sprintf("returns %q and %v", value, getErr), stops >= point
}
