package enginetest

import (
	"bytes"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

// killed loses nothing: the process died and the operating system lived.
var killed = simdisk.Loss{Data: simdisk.DataKept, Names: simdisk.NamesKept}

func flip(text string) func([]byte) []byte {
	return func(data []byte) []byte {
		data[bytes.Index(data, []byte(text))] ^= 1
		return data
	}
}

// CrashesDuring runs do, and returns every different disk that power cuts along
// the way leave, with unsynced bytes torn and many subsets of unsynced names.
func CrashesDuring(disk *simdisk.Disk, do func()) (disks []*simdisk.Disk) {
	var mu sync.Mutex
	seen := map[uint64]bool{}
	disk.SetHook(func(simdisk.Op) error {
		mu.Lock()
		defer mu.Unlock()
		for seed := range uint64(16) {
			left := disk.AfterCrash(simdisk.Loss{Data: simdisk.DataHalved, Names: simdisk.NamesSome, Seed: seed})
			if id := left.Fingerprint(); !seen[id] {
				seen[id] = true
				disks = append(disks, left)
			}
		}
		return nil
	})
	do()
	disk.SetHook(nil)
	mu.Lock()
	defer mu.Unlock()
	return disks
}

var crashes = map[string]func(*testing.T, *rig){
	"an acknowledged write survives a power cut": func(t *testing.T, r *rig) {
		r.put("a", "1")
		r.put("b", "2")
		require.NoError(t, r.db.Delete([]byte("a")))
		r.crash(simdisk.Loss{})
		require.Equal(t, []string{absent, "2"}, []string{r.get("a"), r.get("b")})
	},

	"a NoSync write survives a kill, and a power cut after Sync or Close": func(t *testing.T, r *rig) {
		r.noSync = true
		r.reopen()
		r.put("killed", "1")
		r.crash(killed)
		r.put("synced", "1")
		require.NoError(t, r.db.Sync())
		r.put("unsynced", "1")
		r.crash(simdisk.Loss{})
		r.put("closed", "1")
		require.NoError(t, r.db.Close())
		r.crash(simdisk.Loss{})
		require.Equal(t, []string{"1", "1", absent, "1"}, []string{r.get("killed"), r.get("synced"), r.get("unsynced"), r.get("closed")})
	},

	"a tail torn at any byte is dropped, and later writes are kept": func(t *testing.T, base *rig) {
		for _, padded := range []bool{false, true} {
			for lost := 1; lost <= 24; lost++ {
				r := newRig(t, base.Engine, false)
				r.put("a", "1")
				r.put("torn", "value")
				r.powerOff(killed)
				name, _ := r.newestLog()
				r.edit(name, func(data []byte) []byte {
					clear(data[len(data)-lost:])
					if padded {
						return data
					}
					return data[:len(data)-lost]
				})
				r.open()
				r.put("b", "2")
				r.crash(simdisk.Loss{})
				require.Equal(t, []string{"1", absent, "2"}, []string{r.get("a"), r.get("torn"), r.get("b")})
			}
		}
	},

	"a crash at any step of a recovery is recovered from": func(t *testing.T, r *rig) {
		r.put("a", "1")
		r.put("torn", "value")
		r.powerOff(killed)
		name, _ := r.newestLog()
		r.edit(name, func(data []byte) []byte { return data[:len(data)-3] })
		for _, disk := range CrashesDuring(r.disk, r.open) {
			require.NoError(t, r.db.Close())
			r.disk = disk
			r.open()
			require.Equal(t, []string{"1", absent}, []string{r.get("a"), r.get("torn")})
		}
	},

	"unsynced writes that land out of order leave a prefix": func(t *testing.T, base *rig) {
		for seed := range uint64(20) {
			r := newRig(t, base.Engine, true)
			for i := range 40 {
				r.put(key(i), "v")
			}
			r.crash(simdisk.Loss{Data: simdisk.DataReordered, Names: simdisk.NamesSome, Seed: seed})
			for i := 1; i < 40; i++ {
				if r.get(key(i-1)) == absent {
					require.Equal(t, absent, r.get(key(i)), "seed %d: a write survived and the one before it did not", seed)
				}
			}
		}
	},

	"damage that a later record vouches for is corruption": func(_ *testing.T, r *rig) {
		r.put("name", "Alice")
		r.put("b", "2")
		r.powerOff(simdisk.Loss{})
		name, _ := r.newestLog()
		r.edit(name, flip("Alice"))
		r.requireRefused(name + " at offset 0")
	},

	"what Open has recovered is vouched for": func(_ *testing.T, r *rig) {
		r.put("name", "Alice")
		r.crash(simdisk.Loss{})
		r.powerOff(simdisk.Loss{})
		for name, data := range r.files() {
			if strings.Contains(data, "Alice") {
				r.edit(name, flip("Alice"))
			}
		}
		db, err := r.Open(dir, Options{FS: r.disk})
		if err == nil {
			r.db = db
			_, err = db.Get([]byte("name"))
		}
		require.ErrorIs(r.t, err, r.ErrCorrupt)
	},

	"after a clean Close even the last record is vouched for": func(t *testing.T, r *rig) {
		r.put("name", "Alice")
		require.NoError(t, r.db.Close())
		name, _ := r.newestLog()
		r.edit(name, flip("Alice"))
		r.requireRefused(name + " at offset 0")
		r.edit(name, func([]byte) []byte { return nil })
		r.requireRefused(name)
	},
}
