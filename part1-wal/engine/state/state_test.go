package state_test

import (
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/corrupt"
	"example.com/terrace/part1-wal/engine/state"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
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

func TestAChecksumAlwaysHasEightDigits(t *testing.T) {
	disk := diskWith(t, state.State{Part: 1, Synced: map[string]int64{"000001.wal": 10}})
	content, err := vfs.ReadFile(disk, stateFile)
	require.NoError(t, err)
	require.Equal(t, `{"format":2,"part":1,"synced":{"000001.wal":10}}`+"\n085e4782\n", string(content))
}

func TestTheExampleFileReadsBack(t *testing.T) {
	read, err := state.Read(diskWithBytes(t, []byte(exampleFile)), dir, 1)
	require.NoError(t, err)
	require.Equal(t, state.State{Format: 2, Part: 1, Synced: map[string]int64{"000001.wal": 52}}, read)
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

func TestBytesAfterTheChecksumAreCorruption(t *testing.T) {
	for _, extra := range []string{"\n", "x", exampleFile} {
		_, err := state.Read(diskWithBytes(t, []byte(exampleFile+extra)), dir, lastPart)
		require.ErrorIs(t, err, corrupt.Err, "the example file, followed by %q", extra)
		require.ErrorContains(t, err, stateFile, "the error must name the file")
	}
}

func TestALineThatIsNotAStateIsCorruptionWhateverItsChecksum(t *testing.T) {
	for _, line := range []string{"", "hello", `{"format":2,"part":1,"synced":7}`} {
		content := fmt.Appendf(nil, "%s\n%08x\n", line, crc32.ChecksumIEEE([]byte(line)))
		_, err := state.Read(diskWithBytes(t, content), dir, lastPart)
		require.ErrorIs(t, err, corrupt.Err, "a STATE that holds %q", content)
	}
}

func TestAStateThatCannotBeReadIsNeitherMissingNorCorrupt(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Open, simdisk.Read} {
		disk := diskWith(t, state.State{Part: 1})
		disk.FailNext(kind, stateFile, simdisk.ErrIO)

		_, err := state.Read(disk, dir, lastPart)
		require.ErrorIs(t, err, simdisk.ErrIO, "Read, when the %s fails", kind)
		require.NotErrorIs(t, err, corrupt.Err, "Read, when the %s fails", kind)
	}
}

func TestACrashDuringWriteLeavesTheOldStateOrTheNew(t *testing.T) {
	disk := diskWith(t, state.State{Part: 1})
	crashed := enginetest.CrashesDuring(disk, func() {
		require.NoError(t, state.Write(disk, dir, state.State{Part: 2}))
	})
	for _, afterCrash := range crashed {
		read, err := state.Read(afterCrash, dir, lastPart)
		require.NoError(t, err, "Read, after a power cut during Write")
		require.Contains(t, []int{1, 2}, read.Part, "the part, after a power cut during Write")
	}

	read, err := state.Read(disk.Crash(simdisk.Loss{}), dir, lastPart)
	require.NoError(t, err)
	require.Equal(t, 2, read.Part, "the part, after Write and then a power cut")
}

func TestWriteReportsAFullDisk(t *testing.T) {
	disk := simdisk.New()
	disk.FailNext(simdisk.Write, "", simdisk.ErrFull)
	require.ErrorIs(t, state.Write(disk, dir, state.State{Part: 1}), simdisk.ErrFull)
}
