package version

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/fuzztest"
)

// The edits get good checksums, or the fuzzer would never reach their decoder.
func FuzzManifest(f *testing.F) {
	f.Add(bytes.Join([][]byte{Edit{Added: sample().Levels}.encode(), Edit{Removed: []uint64{5}, Log: 3}.encode()}, []byte("||")))
	f.Add([]byte("\x00\x00\xff\xff\xff\xff\x0f"))
	f.Fuzz(func(t *testing.T, edits []byte) {
		disk := simdisk.New()
		log, err := wal.Create(disk, "MANIFEST")
		require.NoError(t, err)
		for _, edit := range bytes.Split(edits, []byte("||")) {
			require.NoError(t, log.Append(edit))
		}
		fuzztest.Frugal(t, int(log.Size()), func() {
			history, err := ReadManifest(disk, "MANIFEST", 0)
			if err != nil {
				require.ErrorIs(t, err, corrupt.Err)
			} else {
				covering(history.Latest, "g")
			}
		})
	})
}
