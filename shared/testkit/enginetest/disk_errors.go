package enginetest

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

var failures = map[string]func(*testing.T, *rig){
	"after a short write nothing more is written": func(_ *testing.T, r *rig) {
		r.requireErrorSticks(simdisk.Write, simdisk.ErrFull)
	},

	"after a failed sync nothing more is written": func(_ *testing.T, r *rig) {
		r.requireErrorSticks(simdisk.Sync, simdisk.ErrIO)
	},

	"a read error is not the end of the log": func(t *testing.T, r *rig) {
		for i := range 100 {
			r.put(key(i), string(make([]byte, 1000)))
		}
		r.powerOff(simdisk.Loss{})
		crashed := r.disk
		for nth := int64(1); ; nth++ {
			r.disk = crashed.AfterCrash(killed)
			var reads atomic.Int64
			r.disk.SetHook(func(op simdisk.Op) error {
				if op.Is(simdisk.Read, ".wal") && reads.Add(1) == nth {
					return simdisk.ErrIO
				}
				return nil
			})
			db, err := r.Open(dir, Options{FS: r.disk})
			if reads.Load() < nth {
				require.NoError(t, err)
				require.NoError(t, db.Close())
				require.Greater(t, nth, int64(1))
				return
			}
			require.ErrorIs(t, err, simdisk.ErrIO)
			r.open()
			for i := range 100 {
				require.Len(t, r.get(key(i)), 1000)
			}
			require.NoError(t, r.db.Close())
		}
	},
}

func (r *rig) requireErrorSticks(kind simdisk.Kind, cause error) {
	t := r.t
	r.put("before", "1")
	r.disk.FailNext(kind, ".wal", cause)
	err := r.db.Put([]byte("doubtful"), []byte("1"))
	require.ErrorIs(t, err, cause)
	require.ErrorContains(t, err, "may or may not")

	require.ErrorIs(t, r.db.Put([]byte("refused"), nil), cause)
	require.ErrorIs(t, r.db.Sync(), cause)
	require.Equal(t, []string{"1", absent}, []string{r.get("before"), r.get("doubtful")}, "reads go on")
	require.ErrorIs(t, r.db.Close(), cause)

	// No power cut yet, so Open may well see the doubtful record. If it does,
	// it has to make it durable.
	r.open()
	doubtful := r.get("doubtful")
	r.put("after", "1")
	r.crash(simdisk.Loss{})
	require.Equal(t, []string{"1", doubtful, absent, "1"}, []string{r.get("before"), r.get("doubtful"), r.get("refused"), r.get("after")})
}
