package memtable

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func TestAMomentPicksOneVersion(t *testing.T) {
	m := New()
	k := []byte("k")
	m.Add(keys.New(k, 2, record.Put), []byte("old"))
	m.Add(keys.New(k, 4, record.Delete), nil)
	m.Add(keys.New(k, 6, record.Put), []byte("new"))
	m.Add(keys.New([]byte("l"), 1, record.Put), []byte("neighbour"))
	for moment, want := range []keys.Seq{0, 0, 2, 2, 4, 4, 6, 6} {
		e, found := m.Get(k, keys.Seq(moment))
		require.Equal(t, want != 0, found, "at %d", moment)
		require.Equal(t, want, e.Key.Seq(), "at %d", moment)
	}
}

func TestEveryLevelIsSortedAndAQuarterOfTheOneBelow(t *testing.T) {
	const count = 20_000
	m := New()
	for seq, i := range rand.New(rand.NewPCG(1, 1)).Perm(count) {
		m.Add(keys.New(fmt.Append(nil, i%5000), keys.Seq(seq+1), record.Put), nil)
	}
	for level, want := range []int{count, count / 4, count / 16} {
		var linked []keys.Internal
		for n := m.head.next[level].Load(); n != nil; n = n.next[level].Load() {
			linked = append(linked, n.Key)
		}
		require.True(t, slices.IsSortedFunc(linked, keys.Compare), "level %d", level)
		require.InEpsilon(t, want, len(linked), 0.1, "level %d", level)
	}
}

// Each new entry lands directly before the one that the readers look for.
func TestReadersNeverMissAnEntryWhileAWriterAdds(t *testing.T) {
	m := New()
	target := []byte("z")
	m.Add(keys.New(target, 1, record.Put), []byte("found"))
	var done atomic.Bool
	var readers errgroup.Group
	for range 2 {
		readers.Go(func() error {
			for !done.Load() {
				if e, _ := m.Get(target, 1); string(e.Value) != "found" {
					return fmt.Errorf("read %q", e.Value)
				}
			}
			return nil
		})
	}
	for i := range 20_000 {
		m.Add(keys.New(fmt.Appendf(nil, "%06d", i), keys.Seq(i+2), record.Put), nil)
	}
	done.Store(true)
	require.NoError(t, readers.Wait())
}
