package memtable_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestBeforeUsesTheExpressLanes(t *testing.T) {
	m := memtable.New()
	require.Nil(t, m.Before([]byte("a")), "Before, in an empty memtable")
	for i := range 5000 {
		m.Add(keys.New(fmt.Appendf(nil, "%04d", i), keys.Seq(i+1), record.Put), nil)
	}

	var got []byte
	loads := memtable.LinksLoadedBy(func() { got = m.Before([]byte("4000")) })
	require.Equal(t, "3999", string(got), "the key before 4000")
	require.Less(t, loads, 200, "the links that Before loads among 5000 entries")
}
