package memtable

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestSeekDoesNotLandOnAnEarlierKeyThatIsAddedMeanwhile(t *testing.T) {
	defer func() { beforeLoad = nil }()
	for addAt := 1; addAt <= 2*maxHeight; addAt++ {
		beforeLoad = nil
		m := New()
		m.Add(keys.New([]byte("m"), 1, record.Put), nil)
		it := m.NewIterator()

		loads := 0
		beforeLoad = func() {
			loads++
			if loads == addAt {
				m.Add(keys.New([]byte("a"), 2, record.Put), nil)
			}
		}
		it.Seek(keys.At([]byte("m"), 1))

		require.True(t, it.Valid(), `Seek to "m", with "a" added before link %d is loaded`, addAt)
		require.Equal(t, "m", string(it.Key().User), `Seek to "m", with "a" added before link %d is loaded`, addAt)
	}
}

func TestSeekPastTheEndDoesNotLandOnAnEarlierKeyThatIsAddedMeanwhile(t *testing.T) {
	defer func() { beforeLoad = nil }()
	for addAt := 1; addAt <= 2*maxHeight; addAt++ {
		beforeLoad = nil
		m := New()
		it := m.NewIterator()

		loads := 0
		beforeLoad = func() {
			loads++
			if loads == addAt {
				m.Add(keys.New([]byte("a"), 1, record.Put), nil)
			}
		}
		it.Seek(keys.At([]byte("m"), 1))

		require.False(t, it.Valid(), `Seek to "m" in an empty memtable, with "a" added before link %d is loaded`, addAt)
	}
}
