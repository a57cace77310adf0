package version_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
	"example.com/terrace/shared/simdisk"
)

func TestAManifestWithoutItsFirstRecordIsCorruptAndNotEmpty(t *testing.T) {
	disk := simdisk.New()
	_, err := version.CreateManifest(disk, manifestPath, exampleVersion())
	require.NoError(t, err)
	cutLastByte := func(data []byte) []byte { return data[:len(data)-1] }
	require.NoError(t, disk.Edit(manifestPath, cutLastByte))

	_, err = version.ReadManifest(disk, manifestPath, 0)
	require.ErrorIs(t, err, corrupt.Err, "if this passed for a manifest with no tables, recovery would delete them all")
}

func TestAHistoryAlsoHasTheVersionBeforeTheLastEdit(t *testing.T) {
	history, err := version.ReadManifest(diskWithEdits(t, []byte(addsTable5), []byte(removesTable5)), manifestPath, 0)
	require.NoError(t, err)
	require.Empty(t, tablesToTry(history.Latest, "g"), "the last edit has removed the table")
	require.Equal(t, []uint64{5}, tablesToTry(history.Previous, "g"), "a power cut could still undo the last edit")
}

// These are two edits, as they are stored. See edit_format.go for the fields.
const (
	addsTable5 = "\x07\x02\x00" + // LastSeq is 7, Log is 2, and nothing is removed.
		"\x42\x05\x64" + // In L2, table 5 has 100 bytes.
		"\x01a\x01z" + // Its keys run from "a" to "z".
		"\x00\x00" // It has no garbage and no large entries.
	removesTable5 = "\x00\x00\x01\x05"
)

// diskWithEdits returns a disk whose manifest has the given records.
func diskWithEdits(t *testing.T, edits ...[]byte) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	log, err := wal.Create(disk, manifestPath)
	require.NoError(t, err)
	for _, edit := range edits {
		require.NoError(t, log.Append(edit))
	}
	return disk
}
