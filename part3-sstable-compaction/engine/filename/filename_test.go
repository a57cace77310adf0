package filename_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/filename"
)

func TestANameIsANumberOfAtLeastSixDigitsAndAnEnding(t *testing.T) {
	require.Equal(t, "000007.wal", filename.Log(7), "the name of a log")
	require.Equal(t, "000008.sst", filename.Table(8), "the name of a table")
	require.Equal(t, "1234567.sst", filename.Table(1234567), "a long number must keep all its digits")
}

func TestNumberReadsTheNumberBackOrGivesZero(t *testing.T) {
	require.EqualValues(t, 7, filename.Number("000007.wal"), "the number of a log")
	require.EqualValues(t, 1234567, filename.Number("1234567.sst"), "the number of a table")
	require.Zero(t, filename.Number(filename.Manifest), "the manifest has no number")
	require.Zero(t, filename.Number("18446744073709551615.sst"), "a number must leave the counter room to go on")
}

// The engine deletes files that it takes for its own. So a name that only looks
// like one of ours must be none of the three kinds.
func TestOnlyOurOwnNamesAreLogsTablesOrTemporaryFiles(t *testing.T) {
	files := []struct {
		name        string
		isLog       bool
		isTable     bool
		isTemporary bool
	}{
		{name: "000007.wal", isLog: true},
		{name: "1234567.wal", isLog: true},
		{name: "000007.sst", isTable: true},
		{name: "1234567.sst", isTable: true},
		{name: "000007.wal.tmp", isTemporary: true},
		{name: "MANIFEST.tmp", isTemporary: true},

		{name: "MANIFEST"},
		{name: "7.wal"},
		{name: "7.sst"},
		{name: "0000007.wal"},
		{name: "000007.wal.bak"},
		{name: "+00007.sst"},
		{name: "99999999999999999999.sst"},
		{name: "notes.tmp"},
		{name: "7.wal.tmp"},
		{name: "000007.sst.tmp"}, // A table is written under its final name.
	}
	for _, file := range files {
		require.Equal(t, file.isLog, filename.IsLog(file.name), "whether %q is a log", file.name)
		require.Equal(t, file.isTable, filename.IsTable(file.name), "whether %q is a table", file.name)
		require.Equal(t, file.isTemporary, filename.IsTemporary(file.name), "whether %q is temporary", file.name)
	}
}
