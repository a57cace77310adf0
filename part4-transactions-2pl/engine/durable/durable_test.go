package durable_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/durable"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

const path = "file"

func replaceWith(disk *simdisk.Disk, text string) error {
	return durable.Replace(disk, path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func readText(t *testing.T, disk *simdisk.Disk) string {
	t.Helper()
	data, err := vfs.ReadFile(disk, path)
	require.NoError(t, err, "the file must exist")
	return string(data)
}

// textsAfterPowerCuts returns what the file would hold after each of several
// different power cuts, if they came now.
func textsAfterPowerCuts(t *testing.T, disk *simdisk.Disk) []string {
	t.Helper()
	var texts []string
	for seed := range uint64(8) {
		loss := simdisk.Loss{Data: simdisk.DataTorn, Names: simdisk.NamesSome, Seed: seed}
		texts = append(texts, readText(t, disk.AfterCrash(loss)))
	}
	return texts
}

func TestACrashDuringReplaceLeavesOldOrNew(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, replaceWith(disk, "old"))

	// The hook runs before each operation on the disk.
	disk.SetHook(func(op simdisk.Op) error {
		for _, text := range textsAfterPowerCuts(t, disk) {
			require.Contains(t, []string{"old", "new"}, text, "a power cut before %v must leave a whole file", op)
		}
		return nil
	})
	require.NoError(t, replaceWith(disk, "new"))

	for _, text := range textsAfterPowerCuts(t, disk) {
		require.Equal(t, "new", text, "once Replace has returned, the new file must be durable")
	}
}

func TestAFailedReplaceKeepsTheOldFileAndCanBeRepeated(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, replaceWith(disk, "old"))

	disk.FailNext(simdisk.Write, "", simdisk.ErrFull)
	require.ErrorIs(t, replaceWith(disk, "new"), simdisk.ErrFull, "Replace must report a failed write")
	require.Equal(t, "old", readText(t, disk), "a failed Replace must leave the old file")
	require.EqualValues(t, len("old"), disk.Used(), "the half-written file must not go on taking up room")

	require.NoError(t, replaceWith(disk, "new"), "a second attempt must work")
	require.Equal(t, "new", readText(t, disk), "the second attempt must replace the file")
}
