package engine_test

import (
	"encoding/hex"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine"
	"example.com/terrace/part1-wal/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
	"example.com/terrace/shared/vfs"
)

// These are the files that PUT a 1, PUT name Alice, DELETE a and Close leave behind.
const (
	exampleLog = `
		e62e01d6 05000000 0000000000000000 57086cf2  01 01 61 01 31
		fa00b514 0c000000 1900000000000000 fe4e9219  01 04 6e 61 6d 65 05 41 6c 69 63 65
		2f8c58de 03000000 3900000000000000 617904af  02 01 61`
	exampleState = `{"format":2,"part":1,"synced":{"000001.wal":80}}` + "\n75560808\n"
)

func exampleLogBytes(t *testing.T) []byte {
	t.Helper()
	digits := strings.Join(strings.Fields(exampleLog), "")
	data, err := hex.DecodeString(digits)
	require.NoError(t, err)
	return data
}

// exampleDisk returns a disk that holds the example's files, in the directory "db".
func exampleDisk(t *testing.T) *simdisk.Disk {
	t.Helper()
	return enginetest.DiskWith(t, "db", fstest.MapFS{
		"000001.wal": {Data: exampleLogBytes(t)},
		"STATE":      {Data: []byte(exampleState)},
	})
}

func openOnDisk(t *testing.T, disk *simdisk.Disk) *engine.DB {
	t.Helper()
	db, err := engine.Open("db", &engine.Options{FS: disk})
	require.NoError(t, err, "Open")
	return db
}

func makeExampleWrites(t *testing.T, db *engine.DB) {
	t.Helper()
	require.NoError(t, db.Put([]byte("a"), []byte("1")))
	require.NoError(t, db.Put([]byte("name"), []byte("Alice")))
	require.NoError(t, db.Delete([]byte("a")))
}

// requireExampleData opens the database, checks its keys, and closes it.
func requireExampleData(t *testing.T, disk *simdisk.Disk) {
	t.Helper()
	db := openOnDisk(t, disk)
	name, err := db.Get([]byte("name"))
	require.NoError(t, err, "GET name")
	require.Equal(t, "Alice", string(name), "GET name")
	_, err = db.Get([]byte("a"))
	require.ErrorIs(t, err, engine.ErrNotFound, "GET a, which was deleted")
	require.NoError(t, db.Close())
}

func contentOf(t *testing.T, disk *simdisk.Disk, name string) []byte {
	t.Helper()
	data, err := vfs.ReadFile(disk, "db/"+name)
	require.NoError(t, err)
	return data
}

func TestEachWriteIsOneRecordOfTheLog(t *testing.T) {
	disk := simdisk.New()
	db := openOnDisk(t, disk)
	makeExampleWrites(t, db)
	require.NoError(t, db.Close())

	require.Equal(t, exampleLogBytes(t), contentOf(t, disk, "000001.wal"), "the log after PUT a 1, PUT name Alice and DELETE a")
}

func TestOpenReplaysALogThatAnotherEngineWrote(t *testing.T) {
	disk := exampleDisk(t)
	requireExampleData(t, disk)
	require.Equal(t, exampleLogBytes(t), contentOf(t, disk, "000001.wal"), "a replay must not log the writes again")
}

func TestAnIntactRecordThatHoldsNoWriteIsCorruption(t *testing.T) {
	disk := exampleDisk(t)
	log, err := wal.Resume(disk, "db/000001.wal", 80)
	require.NoError(t, err)
	require.NoError(t, log.Append([]byte("nonsense")))
	require.NoError(t, log.Close())

	_, err = engine.Open("db", &engine.Options{FS: disk})
	require.ErrorIs(t, err, engine.ErrCorrupt)
	require.ErrorContains(t, err, filepath.Join("db", "000001.wal")+" at offset 80", "the error must say where the record starts")
}

func TestOpenFailsIfTheLogCannotBeRead(t *testing.T) {
	disk := exampleDisk(t)
	disk.FailNext(simdisk.Read, ".wal", simdisk.ErrIO)

	_, err := engine.Open("db", &engine.Options{FS: disk})
	require.ErrorIs(t, err, simdisk.ErrIO)
	require.NotErrorIs(t, err, engine.ErrCorrupt, "a failed read does not show that the log is damaged")
}

func TestCloseReportsALogThatCannotBeClosed(t *testing.T) {
	disk := exampleDisk(t)
	db := openOnDisk(t, disk)
	disk.FailNext(simdisk.Close, ".wal", simdisk.ErrIO)
	require.ErrorIs(t, db.Close(), simdisk.ErrIO)
}
