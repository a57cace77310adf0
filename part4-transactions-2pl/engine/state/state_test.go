package state

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

func written(t *testing.T, s State) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	require.NoError(t, Write(disk, ".", s))
	return disk
}

func TestStateReadsBackInItsOwnPartAndLaterOnes(t *testing.T) {
	want := State{Format: format, Part: 2, Synced: map[string]int64{"000001.wal": 52}}
	for part := 2; part <= 3; part++ {
		got, err := Read(written(t, want), ".", part)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func TestAnEarlierPartSaysWhichPartToUse(t *testing.T) {
	_, err := Read(written(t, State{Part: 4}), ".", 2)
	require.ErrorContains(t, err, "use part 4 or later")
	require.NotErrorIs(t, err, corrupt.Err)
}

func TestALaterFormatIsRefused(t *testing.T) {
	disk := written(t, State{})
	require.NoError(t, disk.Edit(fileName, func([]byte) []byte { return withChecksum([]byte(`{"format":3,"part":"new"}`)) }))
	_, err := Read(disk, ".", 5)
	require.ErrorContains(t, err, "format 3")
	require.NotErrorIs(t, err, corrupt.Err)
}

func TestAnyDamageIsCorruption(t *testing.T) {
	whole, err := vfs.ReadFile(written(t, State{Part: 1}), fileName)
	require.NoError(t, err)
	for i := range whole {
		for _, damage := range []func([]byte) []byte{
			func(data []byte) []byte { data[i] ^= 0x20; return data },
			func(data []byte) []byte { return data[:i] },
		} {
			disk := written(t, State{Part: 1})
			require.NoError(t, disk.Edit(fileName, damage))
			_, err := Read(disk, ".", 5)
			require.ErrorIs(t, err, corrupt.Err, "byte %d", i)
		}
	}
}
