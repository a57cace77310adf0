package state_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/corrupt"
	"example.com/terrace/part1-wal/engine/state"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

const (
	dir       = "."
	stateFile = "STATE"
	lastPart  = 5
)

// diskWith returns a disk that has only a STATE file.
func diskWith(t *testing.T, s state.State) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	require.NoError(t, state.Write(disk, dir, s))
	return disk
}

// diskWithBytes returns a disk whose STATE file holds the given bytes.
func diskWithBytes(t *testing.T, content []byte) *simdisk.Disk {
	t.Helper()
	disk := diskWith(t, state.State{})
	require.NoError(t, disk.Edit(stateFile, func([]byte) []byte { return content }))
	return disk
}

const exampleFile = `{"format":2,"part":1,"synced":{"000001.wal":52}}
84b804bb
`

func TestStateIsALineOfJSONAndItsChecksum(t *testing.T) {
	disk := diskWith(t, state.State{Part: 1, Synced: map[string]int64{"000001.wal": 52}})
	content, err := vfs.ReadFile(disk, stateFile)
	require.NoError(t, err)
	require.Equal(t, exampleFile, string(content), "the stored format must not change")
}

func TestStateReadsBackInItsOwnPartAndLaterOnes(t *testing.T) {
	written := state.State{Format: 2, Part: 2, Synced: map[string]int64{"000001.wal": 52}}
	disk := diskWith(t, written)
	for part := 2; part <= lastPart; part++ {
		read, err := state.Read(disk, dir, part)
		require.NoError(t, err, "part %d must accept a directory of part 2", part)
		require.Equal(t, written, read, "part %d must read what was written", part)
	}
}

func TestAnyDamageIsCorruption(t *testing.T) {
	for i := range len(exampleFile) {
		changed := []byte(exampleFile)
		changed[i] ^= 0x20
		_, err := state.Read(diskWithBytes(t, changed), dir, lastPart)
		require.ErrorIs(t, err, corrupt.Err, "a change to byte %d must be noticed", i)

		shortened := []byte(exampleFile[:i])
		_, err = state.Read(diskWithBytes(t, shortened), dir, lastPart)
		require.ErrorIs(t, err, corrupt.Err, "a file that is cut to %d bytes must be noticed", i)
	}
}
