package version_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/shared/testkit/fuzztest"
)

// Whatever its edits hold, a manifest is either corrupt or gives a Version that can
// be searched. The edits get good checksums, or the fuzzer would never reach their decoder.
func FuzzManifest(f *testing.F) {
	const emptyEdit = "\x00\x00\x00"
	const hugeRemovedCount = "\x00\x00\x80\x80\x80\x02"
	const addsTableFromZToA = "\x07\x02\x00\x42\x05\x64\x01z\x01a\x00\x00"
	f.Add([]byte(addsTableFromZToA), []byte(emptyEdit), []byte(emptyEdit))
	f.Add([]byte(addsTable5), []byte(emptyEdit), []byte(emptyEdit))
	f.Add([]byte(addsTable5), []byte(removesTable5), []byte(addsTable5))
	f.Add([]byte(hugeRemovedCount), []byte(emptyEdit), []byte(emptyEdit))

	f.Fuzz(func(t *testing.T, first, second, third []byte) {
		disk := diskWithEdits(t, first, second, third)
		fuzztest.Frugal(t, int(disk.Used()), func() {
			history, err := version.ReadManifest(disk, manifestPath, 0)
			if err != nil {
				require.ErrorIs(t, err, corrupt.Err, "on a working disk, only corruption can fail a read")
				return
			}
			// The answer may be nonsense, but the search must not panic.
			tablesToTry(history.Latest, "g")
		})
	})
}
