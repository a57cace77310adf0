package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/wal"
	"example.com/terrace/shared/simdisk"
)

func TestASalvagedLogIsDurableAndTakesNewRecords(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one", "two")
	require.NoError(t, log.Close())

	require.NoError(t, wal.Salvage(disk, logName, recordSize))
	disk = disk.Crash(simdisk.Loss{})

	log, err := wal.Resume(disk, logName, recordSize)
	require.NoError(t, err)
	appendAll(t, log, "six")

	payloads, _, err := replay(disk)
	require.NoError(t, err)
	require.Equal(t, []string{"one", "six"}, payloads, "the salvaged record must survive, and the new one must follow it directly")
}
