package wal

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

func TestASalvagedLogIsDurableAndTakesNewRecords(t *testing.T) {
	disk := logOf(t, "one", "two")
	require.NoError(t, Salvage(disk, name, recordSize))
	disk = disk.Crash(simdisk.Loss{})
	w, err := Resume(disk, name, recordSize)
	require.NoError(t, err)
	require.NoError(t, w.Append([]byte("six")))
	words, _, err := replay(disk, 0)
	require.NoError(t, err)
	require.Equal(t, []string{"one", "six"}, words)
}
