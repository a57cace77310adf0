package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

func TestAPowerCutKeepsTheRecordsThatWereSynced(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one", "two")
	require.NoError(t, log.Sync())
	appendAll(t, log, "six")

	payloads, _, err := replay(disk.Crash(simdisk.Loss{}))
	require.NoError(t, err, "Create must make the log's name durable")
	require.Equal(t, []string{"one", "two"}, payloads, "Sync must save the records before it, and Append must not sync")
}
