package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
	"example.com/terrace/shared/testkit/fuzztest"
)

// Any bytes are either corrupt, or are intact records and then a torn tail.
func FuzzLog(f *testing.F) {
	disk, log := newLog(f)
	appendAll(f, log, "one")
	require.NoError(f, log.Sync())
	appendAll(f, log, "two")
	f.Add(readFile(f, disk))

	// This header is intact and promises 8 MiB, but only ten bytes follow it.
	disk, log = newLog(f)
	require.NoError(f, log.Append(make([]byte, 8<<20)))
	f.Add(readFile(f, disk)[:wal.HeaderSize+10])

	f.Fuzz(func(t *testing.T, content []byte) {
		disk, _ := newLog(t)
		require.NoError(t, disk.Edit(logName, func([]byte) []byte { return content }))

		fuzztest.Frugal(t, len(content), func() {
			_, extent, err := replay(disk)
			if err != nil {
				require.ErrorIs(t, err, corrupt.Err, "on a working disk, only corruption can fail a replay")
				return
			}
			require.EqualValues(t, len(content), extent.Intact+extent.Torn, "each byte must be either intact or torn")
		})
	})
}
