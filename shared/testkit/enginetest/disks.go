package enginetest

import (
	"io/fs"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

var (
	// powerCut loses all that was not synced.
	powerCut = simdisk.Loss{}

	// processKill loses nothing, since the operating system lives on.
	processKill = simdisk.Loss{Data: simdisk.DataKept, Names: simdisk.NamesKept}
)

// DiskWith returns a simulated disk with a durable copy of some files in dir.
func DiskWith(t *testing.T, dir string, files fs.FS) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	require.NoError(t, disk.Mkdir(dir))

	entries, err := fs.ReadDir(files, ".")
	require.NoError(t, err)
	for _, entry := range entries {
		data, err := fs.ReadFile(files, entry.Name())
		require.NoError(t, err)

		file, err := disk.Create(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
		_, err = file.Write(data)
		require.NoError(t, err)
		require.NoError(t, file.Close())
	}

	// Whatever survives a crash is durable, and this crash keeps everything.
	return disk.AfterCrash(processKill)
}

// CrashesDuring calls work, and returns the different disks that a power cut at
// any of its steps could leave. Each cut tears the unsynced bytes, and keeps
// some of the unsynced names.
func CrashesDuring(disk *simdisk.Disk, work func()) []*simdisk.Disk {
	const cutsPerStep = 16

	// The engine's own goroutines may call the hook too.
	var mu sync.Mutex
	var crashed []*simdisk.Disk
	seen := map[uint64]bool{}

	disk.SetHook(func(simdisk.Op) error {
		mu.Lock()
		defer mu.Unlock()
		for seed := range uint64(cutsPerStep) {
			loss := simdisk.Loss{Data: simdisk.DataHalved, Names: simdisk.NamesSome, Seed: seed}
			afterCrash := disk.AfterCrash(loss)
			fingerprint := afterCrash.Fingerprint()
			if !seen[fingerprint] {
				seen[fingerprint] = true
				crashed = append(crashed, afterCrash)
			}
		}
		return nil
	})
	work()
	disk.SetHook(nil)

	mu.Lock()
	defer mu.Unlock()
	return crashed
}
