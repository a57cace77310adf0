package wal

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/fuzztest"
)

func TestAHeaderShowsThatTheBytesBeforeItsSyncedSizeWereSynced(t *testing.T) {
	at := positionIn("000001.wal", 60)
	cases := []struct {
		synced int64
		offset int64
		want   bool
	}{
		{synced: 0, offset: 0, want: false},
		{synced: 30, offset: 29, want: true},
		{synced: 30, offset: 30, want: false}, // 30 synced bytes are those at offsets 0 to 29.
		{synced: 60, offset: 30, want: true},
		{synced: 61, offset: 30, want: false}, // No record is synced before it is written.
	}
	for _, c := range cases {
		h := header(encodeRecord(at, c.synced, []byte("x"))[:HeaderSize])
		require.Equal(t, c.want, h.showsSynced(at, c.offset), "a header at offset 60 says synced=%d; does that show that byte %d had been synced?", c.synced, c.offset)
	}
}

func TestOnlyAHeaderInItsOwnPlaceShowsAnything(t *testing.T) {
	const far = 1 << 40
	at := positionIn("000001.wal", far)
	h := header(encodeRecord(at, far, []byte("x"))[:HeaderSize])
	require.True(t, h.showsSynced(at, 30), "a header at offset 1<<40 says synced=1<<40, and the damage is at 30")
	require.False(t, h.showsSynced(positionIn("000001.wal", far+1), 30), "the same header, one byte later")
	require.False(t, h.showsSynced(positionIn("000002.wal", far), 30), "the same header, in another log")
}

func requireWasSynced(t *testing.T, want bool, content []byte, damage, syncedSize int64, story string) {
	t.Helper()
	got, err := wasSynced(newFileInMemory(content), positionIn("000001.wal", damage), syncedSize)
	require.NoError(t, err, story)
	require.Equal(t, want, got, "wasSynced, for damage at %d and syncedSize %d, when %s", damage, syncedSize, story)
}

func TestEvidenceIsLookedForAtEveryByteWhateverTheCallerKnows(t *testing.T) {
	const damage = 30
	for gap := 1; gap <= 45; gap++ {
		for _, syncedSize := range []int64{0, 1, damage} {
			for _, synced := range []int64{damage, damage + 1} {
				content := withRecord(make([]byte, damage+gap), synced, []byte("x"))
				story := fmt.Sprintf("a header at %d says synced=%d", damage+gap, synced)
				requireWasSynced(t, synced > damage, content, damage, syncedSize, story)
			}
		}
	}
}

func TestEvidenceIsFoundWhereAnotherHeaderClaimsItsPayloadToBe(t *testing.T) {
	for _, start := range []int{0, 23} {
		content := withRecord(make([]byte, start), 0, make([]byte, 100))[:start+30]
		content = withRecord(content, 1, make([]byte, 200))
		story := fmt.Sprintf("a header at %d claims 100 bytes, and one at %d says synced=1", start, start+30)
		requireWasSynced(t, true, content, 0, 0, story)
	}
}

func TestEvidenceThatBeginsWithAZeroIsFoundAfterZeros(t *testing.T) {
	for gap := 23; gap < 10_000; gap++ {
		record := encodeRecord(positionIn("000001.wal", int64(gap)), 23, []byte("x"))
		if record[0] == 0 {
			requireWasSynced(t, true, append(make([]byte, gap), record...), 0, 0, fmt.Sprintf("%d zeros come before a header that says synced=23", gap))
			return
		}
	}
	t.Fatal("this test needs a header whose first byte is zero")
}

func TestTheSearchForEvidenceDoesNotHoldTheWholeTailInMemory(t *testing.T) {
	content := make([]byte, 8<<20)
	copy(content, withRecord(make([]byte, 23), 23, []byte("x")))
	fuzztest.Frugal(t, 0, func() {
		requireWasSynced(t, true, content, 0, 0, "the second record of a log of 8 MiB says synced=23")
	})
}
