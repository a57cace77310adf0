package wal

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/corrupt"
	"example.com/terrace/shared/testkit/fuzztest"
)

func FuzzLog(f *testing.F) {
	second := positionIn(name, 0)
	second.offset = recordSize
	f.Add(append(encodeRecord(positionIn(name, 0), 0, []byte("one")), encodeRecord(second, recordSize, []byte("two"))...))
	f.Add(encodeRecord(positionIn(name, 0), 0, make([]byte, 8<<20))[:HeaderSize+10])
	f.Fuzz(func(t *testing.T, log []byte) {
		disk := logOf(t)
		require.NoError(t, disk.Edit(name, func([]byte) []byte { return log }))
		fuzztest.Frugal(t, len(log), func() {
			if _, extent, err := replay(disk, 0); err != nil {
				require.ErrorIs(t, err, corrupt.Err)
			} else {
				require.EqualValues(t, len(log), extent.Intact+extent.Torn)
			}
		})
	})
}
