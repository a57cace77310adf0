package wal_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
	"example.com/terrace/shared/vfs"
)

// BenchmarkSync appends a small record and syncs it, on the real disk. The gain
// depends on the file system. If the temporary directory is in memory, there is none.
func BenchmarkSync(b *testing.B) {
	payload := make([]byte, 100)

	b.Run("plain", func(b *testing.B) {
		log := newRealLog(b)
		for b.Loop() {
			require.NoError(b, log.Append(payload))
			require.NoError(b, log.Sync())
		}
	})
	b.Run("optimised", func(b *testing.B) {
		log := newRealLog(b)
		for b.Loop() {
			require.NoError(b, log.Append(payload))
			log.Preallocate(highLimit)
			require.NoError(b, log.Sync())
		}
	})
}

func newRealLog(b *testing.B) *wal.Writer {
	b.Helper()
	log, err := wal.Create(vfs.OS{}, filepath.Join(b.TempDir(), logName))
	require.NoError(b, err)
	b.Cleanup(func() {
		require.NoError(b, log.Close())
	})
	return log
}
