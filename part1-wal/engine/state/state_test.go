package state_test

import (
	"fmt"
	"hash/crc32"
	"maps"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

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

func TestWriteSetsTheFormatWhateverItWas(t *testing.T) {
	for _, format := range []int{1, 7} {
		disk := diskWith(t, state.State{Format: format, Part: 1, Synced: map[string]int64{"000001.wal": 52}})
		content, err := vfs.ReadFile(disk, stateFile)
		require.NoError(t, err)
		require.Equal(t, exampleFile, string(content), "Write of a State whose Format is %d", format)
	}
}

// fileOfLine returns a STATE that has the right checksum.
func fileOfLine(line string) []byte {
	return fmt.Appendf(nil, "%s\n%08x\n", line, crc32.ChecksumIEEE([]byte(line)))
}

// readBytes reads a STATE of the directory "db" as part 1 would.
func readBytes(t *testing.T, content []byte) (state.State, error) {
	t.Helper()
	disk := enginetest.DiskWith(t, "db", fstest.MapFS{stateFile: {Data: content}})
	read, err := state.Read(disk, "db", 1)
	require.Zero(t, disk.OpenFiles(), "open files, after Read of %q", content)
	return read, err
}

func TestTheChecksumIsOfTheLineAsItIsWritten(t *testing.T) {
	const line = ` {"part": 1, "format": 1} `
	read, err := readBytes(t, fileOfLine(line))
	require.NoError(t, err, "a STATE with the line %q", line)
	require.Equal(t, state.State{Format: 1, Part: 1}, read, "a STATE with the line %q", line)
}

func TestALargeStateReadsBack(t *testing.T) {
	written := state.State{Format: 2, Part: 1, Synced: map[string]int64{}}
	for i := range int64(2500) {
		written.Synced[fmt.Sprintf("%06d.wal", i)] = 1<<62 + i
	}
	read, err := state.Read(diskWith(t, written), dir, 1)
	require.NoError(t, err, "a STATE with 2500 names")
	require.True(t, maps.Equal(written.Synced, read.Synced), "2500 sizes of about 1<<62 must read back")
}

func TestCorruptionOfAnyKindNamesThePathAndOffsetZero(t *testing.T) {
	laterPart := fileOfLine(`{"format":2,"part":9}`)
	contents := []string{
		"",
		string(laterPart[:len(laterPart)-1]), // The checksum is checked before the part.
		strings.Replace(exampleFile, `"format":2`, `"format":3`, 1),
		strings.ReplaceAll(exampleFile, "\n", "\r\n"),
		`{"format":2,"part":1,"synced":{"000001.wal":10}}` + "\n85e4782\n",
		string(fileOfLine("hello")),
		string(fileOfLine(`{"format":2,"part":1}x`)),
	}
	for i := range len(exampleFile) {
		contents = append(contents, exampleFile[:i]+exampleFile[i+1:])
		for _, added := range []string{" ", "\n", "\r", "0"} {
			contents = append(contents, exampleFile[:i]+added+exampleFile[i:])
		}
	}

	for _, content := range contents {
		_, err := readBytes(t, []byte(content))
		require.ErrorIs(t, err, corrupt.Err, "a STATE that holds %q", content)
		require.ErrorContains(t, err, filepath.Join("db", stateFile)+" at offset 0", "a STATE that holds %q", content)
	}
}
