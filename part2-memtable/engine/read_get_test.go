package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// getMeanwhile reads the key "a" on another goroutine, and describes the outcome.
func getMeanwhile(db *engine.DB) string {
	var value []byte
	var err error
	finished := waittest.Meanwhile(func() {
		value, err = db.Get([]byte("a"))
	})
	if !finished {
		return "(Get waits for a lock)"
	}
	if err != nil {
		return err.Error()
	}
	return string(value)
}

func TestGetNeitherWaitsForNorSeesAWriteThatIsBeingSynced(t *testing.T) {
	disk := simdisk.New()
	db := openTraced(t, disk)
	require.NoError(t, db.Put([]byte("a"), []byte("old")))

	// The hook runs in the middle of the next Put.
	var duringSync string
	disk.OnNext(simdisk.Sync, ".wal", func() error {
		duringSync = getMeanwhile(db.DB)
		return nil
	})
	require.NoError(t, db.Put([]byte("a"), []byte("new")))

	require.Equal(t, "old", duringSync, "Get(a), while the log is being synced for Put(a, new)")
}

func TestNoKindOfGetWaitsForAWrite(t *testing.T) {
	disk := simdisk.New()
	db := openTraced(t, disk)
	require.NoError(t, db.Put([]byte("empty"), nil))
	require.NoError(t, db.Put([]byte("large"), make([]byte, 100_000)))
	require.NoError(t, db.Delete([]byte("deleted")))

	var waiting []string
	disk.OnNext(simdisk.Sync, ".wal", func() error {
		for _, key := range []string{"", "empty", "large", "deleted", "absent", "new"} {
			if !waittest.Meanwhile(func() { _, _ = db.Get([]byte(key)) }) { // Other tests check the result.
				waiting = append(waiting, key)
			}
		}
		return nil
	})
	require.NoError(t, db.Put([]byte("new"), nil))
	require.Empty(t, waiting, "the keys whose Get has waited while the log was being synced")
}

func TestGetSeesAWriteFromWhenItIsPublished(t *testing.T) {
	db := openTraced(t, simdisk.New())
	require.NoError(t, db.Put([]byte("a"), []byte("old")))

	var onceInserted, oncePublished string
	onNextEvent[engine.InsertEvent](db, func() { onceInserted = getMeanwhile(db.DB) })
	require.NoError(t, db.Put([]byte("a"), []byte("new")))
	require.Equal(t, "old", onceInserted, "Get(a), when a@2 = new is in the memtable but not yet published")

	onNextEvent[engine.PublishEvent](db, func() { oncePublished = getMeanwhile(db.DB) })
	require.NoError(t, db.Put([]byte("a"), []byte("newer")))
	require.Equal(t, "newer", oncePublished, "Get(a), when a@3 = newer is published but Put has not yet returned")
}

func TestASlowGetHoldsUpNobody(t *testing.T) {
	db := openTraced(t, simdisk.New())
	require.NoError(t, db.Put([]byte("a"), []byte("old")))

	var putFinished bool
	var putErr error
	var secondRead string
	onNextEvent[engine.ReadEvent](db, func() {
		putFinished = waittest.Meanwhile(func() { putErr = db.Put([]byte("a"), []byte("new")) })
		secondRead = getMeanwhile(db.DB)
	})
	firstRead, err := db.Get([]byte("a"))

	require.True(t, putFinished, "a Put must not wait for a Get that is under way")
	require.NoError(t, putErr)
	require.Equal(t, "new", secondRead, "a second Get(a), after that Put and while the first Get is still under way")
	require.NoError(t, err)
	require.Equal(t, "old", string(firstRead), "the first Get(a), which took its read sequence number before that Put")
}

func TestWritersStillTakeTurns(t *testing.T) {
	db := openTraced(t, simdisk.New())

	secondErr := make(chan error, 1)
	var mustWait bool
	onNextEvent[engine.InsertEvent](db, func() {
		mustWait = !waittest.Meanwhile(func() { secondErr <- db.Put([]byte("b"), []byte("2")) })
	})
	require.NoError(t, db.Put([]byte("a"), []byte("1")))

	require.True(t, mustWait, "a second Put must wait until the first has published its sequence number")
	require.NoError(t, <-secondErr)
}
