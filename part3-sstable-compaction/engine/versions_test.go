package engine_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// describeMemtable lists the entries in order, and then the published sequence number.
func describeMemtable(db *engine.DB) string {
	published, entries, err := db.InspectMemtable()
	if err != nil {
		return err.Error()
	}
	text := ""
	for entry := range entries {
		text += describeVersion(entry) + ", "
	}
	return fmt.Sprintf("%spublished %d", text, published)
}

func describeVersion(entry keys.Entry) string {
	if entry.Key.IsTombstone() {
		return fmt.Sprintf("%s@%d tombstone", entry.Key.User, entry.Key.Seq())
	}
	return fmt.Sprintf("%s@%d=%s", entry.Key.User, entry.Key.Seq(), entry.Value)
}

func TestEveryPutAddsAVersionWithTheNextSequenceNumber(t *testing.T) {
	db := openTraced(t, simdisk.New())
	require.Equal(t, "published 0", describeMemtable(db.DB), "a new database")

	require.NoError(t, db.Put([]byte("b"), []byte("x")))
	require.Equal(t, "b@1=x, published 1", describeMemtable(db.DB), "after PUT b x")

	require.NoError(t, db.Put([]byte("a"), []byte("y")))
	require.NoError(t, db.Put([]byte("b"), []byte("x")))
	require.Equal(t, "a@2=y, b@3=x, b@1=x, published 3", describeMemtable(db.DB), "after PUT b x; PUT a y; PUT b x")
}

func TestEveryDeleteAddsATombstone(t *testing.T) {
	db := openTraced(t, simdisk.New())
	require.NoError(t, db.Put([]byte("a"), nil))
	require.NoError(t, db.Delete([]byte("a")))
	require.Equal(t, "a@2 tombstone, a@1=, published 2", describeMemtable(db.DB), "after a Put of an empty value, and DELETE a")

	require.NoError(t, db.Delete([]byte("a")))
	require.NoError(t, db.Delete([]byte("b")))
	require.Equal(t, "a@3 tombstone, a@2 tombstone, a@1=, b@4 tombstone, published 4", describeMemtable(db.DB),
		"after two more deletes, of keys that have no value")
}

func TestATombstoneHidesTheOlderVersions(t *testing.T) {
	db := openTraced(t, simdisk.New())
	require.NoError(t, db.Put([]byte("a"), []byte("1")))
	require.NoError(t, db.Delete([]byte("a")))

	value, err := db.Get([]byte("a"))
	require.ErrorIs(t, err, engine.ErrNotFound, "Get(a) after PUT a 1; DELETE a has returned %q", value)
}

func TestOnlyALoggedWriteTakesASequenceNumber(t *testing.T) {
	disk := simdisk.New()
	db := openTraced(t, disk)
	require.Error(t, db.Put(nil, []byte("refused")))
	require.NoError(t, db.Put([]byte("a"), []byte("1")))
	_, err := db.Get([]byte("a"))
	require.NoError(t, err)

	disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
	require.Error(t, db.Put([]byte("b"), []byte("2")))
	require.Equal(t, "a@1=1, published 1", describeMemtable(db.DB), "after a refused Put, PUT a 1, GET a, and a Put whose sync fails")
}

func TestAnEntryIsAddedBeforeItsNumberIsPublished(t *testing.T) {
	db := openTraced(t, simdisk.New())
	lookMeanwhile := func() string {
		var description string
		if !waittest.Meanwhile(func() { description = describeMemtable(db.DB) }) {
			return "(InspectMemtable waits for a lock)"
		}
		return description
	}

	var onceInserted, oncePublished string
	onNextEvent[engine.InsertEvent](db, func() { onceInserted = lookMeanwhile() })
	require.NoError(t, db.Put([]byte("a"), []byte("1")))
	require.Equal(t, "a@1=1, published 0", onceInserted, "when PUT a 1 calls trace.inserted")

	onNextEvent[engine.PublishEvent](db, func() { oncePublished = lookMeanwhile() })
	require.NoError(t, db.Delete([]byte("a")))
	require.Equal(t, "a@2 tombstone, a@1=1, published 2", oncePublished, "when DELETE a calls trace.published")
}

func TestSequenceNumbersGoOnAfterReopening(t *testing.T) {
	disk := simdisk.New()
	db := openTraced(t, disk)
	require.NoError(t, db.Put([]byte("a"), []byte("1")))
	require.NoError(t, db.Put([]byte("a"), []byte("2")))
	require.NoError(t, db.Delete([]byte("b")))
	crashed := disk.AfterCrash(simdisk.Loss{})
	require.NoError(t, db.Close())

	endings := []struct {
		name string
		disk *simdisk.Disk
	}{
		{name: "Close", disk: disk},
		{name: "a power cut", disk: crashed},
	}
	for _, ending := range endings {
		db := openTraced(t, ending.disk)
		require.NoError(t, db.Put([]byte("a"), []byte("3")))
		require.Equal(t, []engine.PublishEvent{{Seq: 4}}, eventsOfType[engine.PublishEvent](db),
			"the number of the next write, after three writes, %s and Open", ending.name)
	}
}

func TestATraceReportsWhatEachGetHasFound(t *testing.T) {
	db := openTraced(t, simdisk.New())
	require.NoError(t, db.Put([]byte("a"), []byte("1")))
	require.NoError(t, db.Delete([]byte("b")))
	require.NoError(t, db.Put([]byte("z"), []byte("3")))

	reads := []struct{ key, want string }{
		{key: "a", want: "a@1=1"},
		{key: "b", want: "b@2 tombstone"},
		{key: "c", want: "nothing"},
	}
	for _, read := range reads {
		db.events = nil
		_, _ = db.Get([]byte(read.key)) // Other tests check the result.
		wantRead := []engine.ReadEvent{{Key: []byte(read.key), ReadSeq: 3}}
		require.Equal(t, wantRead, eventsOfType[engine.ReadEvent](db), "the trace of GET %s", read.key)

		probes := eventsOfType[engine.ProbeEvent](db)
		require.Len(t, probes, 1, "GET %s must report one search", read.key)
		got := "nothing"
		if probes[0].Found {
			got = describeVersion(probes[0].Entry)
		}
		require.Equal(t, read.want, got, "what the trace says that GET %s has found in the memtable", read.key)
	}
}

func TestTheTraceOfAGetDoesNotDependOnItsResult(t *testing.T) {
	db := openTraced(t, simdisk.New())
	_, err := db.Get([]byte("a"))
	require.ErrorIs(t, err, engine.ErrNotFound)
	wantRead := []engine.ReadEvent{{Key: []byte("a"), ReadSeq: 0}}
	require.Equal(t, wantRead, eventsOfType[engine.ReadEvent](db), "the trace of GET a, in an empty database")

	require.NoError(t, db.Put([]byte("a"), nil))
	db.events = nil
	_, err = db.Get([]byte("a"))
	require.NoError(t, err)
	probes := eventsOfType[engine.ProbeEvent](db)
	require.Len(t, probes, 1, "GET of an empty value must report one search")
	require.True(t, probes[0].Found, "the trace must say that an empty value was found")
}

func TestGetHandsOutACopyOfAValueOfAnySize(t *testing.T) {
	db := openTraced(t, simdisk.New())
	for _, size := range []int{1, 5000, 200_000} {
		want := bytes.Repeat([]byte("v"), size)
		require.NoError(t, db.Put([]byte("a"), want))
		first, err := db.Get([]byte("a"))
		require.NoError(t, err)
		second, err := db.Get([]byte("a"))
		require.NoError(t, err)

		clear(first)
		require.True(t, bytes.Equal(want, second), "two Gets of a value of %d bytes must not share its bytes", size)
	}
}
