package state_test

import (
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
)

func TestAnEarlierPartSaysWhichPartToUse(t *testing.T) {
	disk := diskWith(t, state.State{Part: 4})

	_, err := state.Read(disk, dir, 2)
	require.ErrorContains(t, err, "use part 4 or later", "part 2 must refuse a directory of part 4")
	require.NotErrorIs(t, err, corrupt.Err, "a directory of a later part is not damaged")
}

func TestALaterFormatIsRefused(t *testing.T) {
	// In this imagined format, even the type of a field has changed.
	line := []byte(`{"format":3,"part":"new"}`)
	content := fmt.Appendf(nil, "%s\n%08x\n", line, crc32.ChecksumIEEE(line))

	_, err := state.Read(diskWithBytes(t, content), dir, lastPart)
	require.ErrorContains(t, err, "format 3", "the error must name the format that was found")
	require.NotErrorIs(t, err, corrupt.Err, "a directory of a later format is not damaged")
}
