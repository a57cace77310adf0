package engine_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/enginetest"
)

// testdata/format1-deleted was written in format 1. It has keys 0 to 999 in L2,
// and in L1 the tombstones of all but key 0. It stands for users' data: never
// write it again.
func TestTheGarbageInADirectoryOfFormat1Goes(t *testing.T) {
	r := newRig(t, manual)
	r.must(r.Close())
	r.disk = enginetest.DiskWith(t, "db", os.DirFS("testdata/format1-deleted"))
	r.opts.TableSize = 32 << 10 // no level is full, and neither table is tiny
	require.Greater(t, r.disk.Used(), int64(30_000))

	r.open()
	r.settle()
	require.Less(t, r.disk.Used(), int64(1000))
	require.Len(t, r.read(string(key(0))), 20)
	require.Equal(t, "-", r.read(string(key(1))))
}

// testdata/format1-large has one table, with four values of 20,000 bytes.
func TestLargeValuesOfFormat1GoWhenTheyAreOverwritten(t *testing.T) {
	r := newRig(t, manual)
	r.must(r.Close())
	r.disk = enginetest.DiskWith(t, "db", os.DirFS("testdata/format1-large"))
	r.opts.TableSize = 32 << 10
	r.open()
	require.Len(t, r.read("a"), 20_000)

	r.flush("a=1 b=1 c=1 d=1")
	r.settle()
	require.Less(t, r.disk.Used(), int64(1000))
}
