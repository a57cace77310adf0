package version_test

import (
	"encoding/hex"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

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

// exampleManifest is a file that CreateManifest and one Record have written. Each line is
// a record's header and then its edit.
const exampleManifest = "" +
	"7c167dad0c000000000000000000000075466427" + "0702004205640161017a0000" + // This is addsTable5.
	"9d8fae261100000020000000000000007aba2863" + "000001054309ac02016104706561720000" + // Table 9, in L3, replaces table 5.
	"878a89e10300000045000000000000007aa36460" + "000000" // This is the empty edit.

// These are the offsets at which the second and third records of exampleManifest start.
const (
	secondRecordAt = 32
	thirdRecordAt  = 69
)

func exampleManifestBytes(t *testing.T) []byte {
	t.Helper()
	data, err := hex.DecodeString(exampleManifest)
	require.NoError(t, err)
	return data
}

// diskWithManifest returns a disk whose manifest has the given bytes.
func diskWithManifest(t *testing.T, data []byte) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	file, err := disk.Create(manifestPath)
	require.NoError(t, err)
	_, err = file.Write(data)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	return disk
}

func readManifest(t *testing.T, disk vfs.FS, when string) version.History {
	t.Helper()
	history, err := version.ReadManifest(disk, manifestPath, 0)
	require.NoError(t, err, "ReadManifest %s", when)
	require.NotNil(t, history.Latest, "the latest Version %s", when)
	require.NotNil(t, history.Previous, "the previous Version %s", when)
	return history
}

func TestAManifestOfOneRecordHasNoOlderVersion(t *testing.T) {
	history := readManifest(t, diskWithEdits(t, []byte(addsTable5)), "of one record")
	want := "LastSeq 7, Log 2, HasLargeEntries false\n" +
		`L2: table 5 of 100 bytes, from "a" to "z", garbage 0, large entries 0`
	require.Equal(t, want, describe(history.Latest), "the Version in the only record")
	require.Equal(t, want, describe(history.Previous), "no power cut can undo the first record, so Previous must be the same")
}

func TestAHistoryAlsoHasTheVersionBeforeTheLastEdit(t *testing.T) {
	history := readManifest(t, diskWithEdits(t, []byte(addsTable5), []byte(removesTable5)), "of two records")
	require.Equal(t, "", layout(history.Latest), "the last edit has removed the table")
	require.Equal(t, "L2[5]", layout(history.Previous), "a power cut could still undo the last edit")
}

func TestReadManifestAppliesEachEditInTurn(t *testing.T) {
	steps := []struct {
		edit string
		want string
	}{
		{addsTable5, "L2[5], LastSeq 7, Log 2"},
		{"\x09\x04\x00" + "\x40\x06\x64\x01a\x01b\x00\x01", "L0[6] L2[5], LastSeq 9, Log 4, large"},
		{"\x00\x00\x00" + "\x40\x07\x64\x01c\x01d\x00\x00", "L0[7 6] L2[5], LastSeq 9, Log 4, large"},
		{"\x00\x00\x01\x05" + "\x43\x05\x64\x01a\x01z\x00\x00", "L0[7 6] L3[5], LastSeq 9, Log 4, large"},
		{"\x08\x03\x02\x06\x07" + "\x43\x08\x64\x01A\x01B\x00\x00", "L3[8 5], LastSeq 9, Log 4"},
		{"\x00\x00\x00", "L3[8 5], LastSeq 9, Log 4"},
	}
	summary := func(v *version.Version) string {
		text := fmt.Sprintf("%s, LastSeq %d, Log %d", layout(v), v.LastSeq, v.Log)
		if v.HasLargeEntries {
			text += ", large"
		}
		return text
	}

	var edits [][]byte
	for i, step := range steps {
		edits = append(edits, []byte(step.edit))
		when := fmt.Sprintf("after the edits % x", edits)
		history := readManifest(t, diskWithEdits(t, edits...), when)
		require.Equal(t, step.want, summary(history.Latest), "the latest Version %s", when)
		require.Equal(t, steps[max(i-1, 0)].want, summary(history.Previous), "the previous Version %s", when)
	}
}

func TestATornEditIsLeftOutUnlessTheCallerKnowsThatItWasSynced(t *testing.T) {
	data := exampleManifestBytes(t)
	require.Equal(t, "L3[9]", layout(readManifest(t, diskWithManifest(t, data), "of the example").Latest), "the tables of the whole example")

	for length := secondRecordAt; length < thirdRecordAt; length++ {
		disk := diskWithManifest(t, data[:length])
		history, err := version.ReadManifest(disk, manifestPath, secondRecordAt)
		require.NoError(t, err, "a cut at %d bytes is a torn tail, if only %d had been synced", length, secondRecordAt)
		require.Equal(t, "L2[5]", layout(history.Latest), "the tables after a cut at %d bytes, within the second record", length)
		require.Equal(t, "L2[5]", layout(history.Previous), "Previous after a cut at %d bytes, which leaves one record", length)

		_, err = version.ReadManifest(disk, manifestPath, thirdRecordAt)
		require.ErrorIs(t, err, corrupt.Err, "a cut at %d bytes is corruption, if %d had been synced", length, thirdRecordAt)
	}
}

func TestATornRecordDoesNotCountAsTheLastEdit(t *testing.T) {
	history := readManifest(t, diskWithManifest(t, exampleManifestBytes(t)[:thirdRecordAt+5]), "with a torn third record")
	require.Equal(t, "L3[9]", layout(history.Latest), "the tables after the two whole records")
	require.Equal(t, "L2[5]", layout(history.Previous), "the tables before the last whole record")
}

func TestAManifestWithoutItsFirstRecordIsCorruptAndNotEmpty(t *testing.T) {
	_, err := version.ReadManifest(simdisk.New(), manifestPath, 0)
	require.ErrorIs(t, err, corrupt.Err, "a missing file must not pass for a manifest with no tables")

	for length := range secondRecordAt {
		disk := diskWithManifest(t, exampleManifestBytes(t)[:length])
		_, err := version.ReadManifest(disk, manifestPath, 0)
		require.ErrorIs(t, err, corrupt.Err, "if a file cut at %d bytes passed for a manifest with no tables, recovery would delete them all", length)

		data := exampleManifestBytes(t)[:secondRecordAt]
		data[length] ^= 4
		_, err = version.ReadManifest(diskWithManifest(t, data), manifestPath, 0)
		require.ErrorIs(t, err, corrupt.Err, "byte %d of the only record is damaged", length)
	}

	_, err = version.ReadManifest(diskWithManifest(t, make([]byte, 100)), manifestPath, 0)
	require.ErrorIs(t, err, corrupt.Err, "a file of zeros has no first record")
}

func TestDamageToAnyByteOfASyncedEditIsCorruption(t *testing.T) {
	for offset := range thirdRecordAt {
		data := exampleManifestBytes(t)
		data[offset] ^= 4
		_, err := version.ReadManifest(diskWithManifest(t, data), manifestPath, 0)
		require.ErrorIs(t, err, corrupt.Err, "byte %d is damaged, and a later header says that it had been synced", offset)
	}
}

func TestAnIntactRecordThatIsNoEditIsCorruption(t *testing.T) {
	disk := diskWithEdits(t, []byte(addsTable5), []byte("\x00"), []byte(removesTable5))
	_, err := version.ReadManifest(disk, manifestPath, 0)
	require.ErrorIs(t, err, corrupt.Err, "the second record has only one of an edit's three numbers")
	require.ErrorContains(t, err, fmt.Sprint("MANIFEST at offset ", secondRecordAt), "the error must say where that record starts")

	_, err = version.ReadManifest(diskWithEdits(t, []byte(addsTable5), []byte("\x00")), manifestPath, 0)
	require.ErrorIs(t, err, corrupt.Err, "the last record is no edit, and its checksum shows that it is not torn")
	require.ErrorContains(t, err, fmt.Sprint("MANIFEST at offset ", secondRecordAt), "the error must say where that record starts")

	_, err = version.ReadManifest(diskWithEdits(t, []byte("\x00"), []byte(addsTable5)), manifestPath, 0)
	require.ErrorIs(t, err, corrupt.Err, "the first record is no edit")
	require.ErrorContains(t, err, "MANIFEST at offset 0", "the error must say where that record starts")
}

func TestReadManifestOnlyReadsAndReportsAReadThatFails(t *testing.T) {
	disk := diskWithManifest(t, exampleManifestBytes(t))
	disk.SetHook(func(op simdisk.Op) error {
		require.True(t, op.OnlyReads(), "ReadManifest must change nothing, but it asked for: %v", op)
		return nil
	})
	readManifest(t, disk, "of the example")
	require.Zero(t, disk.OpenFiles(), "the files that ReadManifest leaves open")

	for _, kind := range []simdisk.Kind{simdisk.Open, simdisk.Read} {
		disk.FailNext(kind, "", simdisk.ErrIO)
		_, err := version.ReadManifest(disk, manifestPath, 0)
		require.ErrorIs(t, err, simdisk.ErrIO, "the disk has failed to %s the file", kind)
		require.NotErrorIs(t, err, corrupt.Err, "a failure to %s says nothing about the bytes in the file", kind)
	}
}
