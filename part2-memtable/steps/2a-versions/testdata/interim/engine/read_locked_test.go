package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// Step 2c makes the memtable safe for readers, and takes this test away.
func TestGetStaysOutOfTheMemtableDuringAWrite(t *testing.T) {
	db := openTraced(t, simdisk.New())

	getErr := make(chan error, 1)
	var mustWait bool
	onNextEvent[engine.InsertEvent](db, func() {
		mustWait = !waittest.Meanwhile(func() {
			_, err := db.Get([]byte("a"))
			getErr <- err
		})
	})
	require.NoError(t, db.Put([]byte("a"), []byte("1")))

	require.True(t, mustWait, "until step 2c, Get must take writeMu, and so wait for a Put that is under way")
	require.NoError(t, <-getErr, "Get must take its read sequence number once it has the lock, and so see that Put")
}
