package wal

import (
	"testing"

	"github.com/stretchr/testify/require"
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
