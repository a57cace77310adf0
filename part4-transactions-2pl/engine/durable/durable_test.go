package durable

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

func replace(disk *simdisk.Disk, text string) error {
	return Replace(disk, "f", func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func TestACrashDuringReplaceLeavesOldOrNew(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, replace(disk, "old"))
	survivors := func() (texts []string) {
		for seed := range uint64(8) {
			data, err := vfs.ReadFile(disk.AfterCrash(simdisk.Loss{Data: simdisk.DataTorn, Names: simdisk.NamesSome, Seed: seed}), "f")
			require.NoError(t, err)
			texts = append(texts, string(data))
		}
		return texts
	}
	disk.SetHook(func(op simdisk.Op) error {
		require.Subset(t, []string{"old", "new"}, survivors(), "before %v", op)
		return nil
	})
	require.NoError(t, replace(disk, "new"))
	require.Subset(t, []string{"new"}, survivors(), "once Replace has returned")
}

func TestAFailedReplaceKeepsTheOldFileAndCanBeRepeated(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, replace(disk, "old"))
	disk.FailNext(simdisk.Write, "", simdisk.ErrFull)
	require.ErrorIs(t, replace(disk, "new"), simdisk.ErrFull)
	data, err := vfs.ReadFile(disk, "f")
	require.NoError(t, err)
	require.Equal(t, "old", string(data))
	require.EqualValues(t, len("old"), disk.Used(), "the half-written file must not go on taking up room")
	require.NoError(t, replace(disk, "new"))
}

func TestNewDirectoriesSurviveAPowerCut(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, disk.Mkdir("a")) // as left by a process that died before its sync
	require.NoError(t, MakeDir(disk, "a/b/c"))
	_, err := disk.Crash(simdisk.Loss{}).List("a/b/c")
	require.NoError(t, err)
}
