package simdisk_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

func TestAFullDiskTakesWhatFitsUntilRoomIsMade(t *testing.T) {
	disk := simdisk.New()
	disk.SetCapacity(8)
	createAndClose(t, disk, "old", "12345")

	w := create(t, disk, "new", "")
	written, err := w.Write([]byte("abcde"))
	require.ErrorIs(t, err, simdisk.ErrFull)
	require.Equal(t, 3, written)

	require.NoError(t, disk.Remove("old"))
	write(t, w, "de")
	require.Equal(t, "abcde", content(t, disk, "new"))
	require.EqualValues(t, 5, disk.Used())
}
