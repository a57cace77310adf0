package wal

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

const (
	name       = "000001.wal"
	recordSize = HeaderSize + 3
)

// logOf writes a log of three-letter records. The word "sync" syncs it.
func logOf(t *testing.T, words ...string) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	w, err := Create(disk, name)
	require.NoError(t, err)
	for _, word := range words {
		if word == "sync" {
			require.NoError(t, w.Sync())
		} else {
			require.NoError(t, w.Append([]byte(word)))
		}
	}
	require.NoError(t, w.Close())
	return disk
}

func replay(disk *simdisk.Disk, synced int64) (words []string, extent Extent, err error) {
	extent, err = Replay(disk, name, synced, func(r Record) error {
		words = append(words, string(r.Payload))
		return nil
	})
	return words, extent, err
}

func flip(t *testing.T, disk *simdisk.Disk, offset int) {
	t.Helper()
	require.NoError(t, disk.Edit(name, func(data []byte) []byte { data[offset] ^= 0x80; return data }))
}

func TestRecordsReplayInOrder(t *testing.T) {
	words, extent, err := replay(logOf(t, "one", "sync", "", "two"), 0)
	require.NoError(t, err)
	require.Equal(t, []string{"one", "", "two"}, words)
	require.Equal(t, Extent{Intact: 2*recordSize + HeaderSize}, extent)
}

func TestDamageToUnsyncedBytesIsATornTailEvenWithGoodRecordsAfterIt(t *testing.T) {
	for i := range recordSize {
		disk := logOf(t, "one", "sync", "two", "six")
		flip(t, disk, recordSize+i)
		words, extent, err := replay(disk, 0)
		require.NoError(t, err, "byte %d", i)
		require.Equal(t, []string{"one"}, words)
		require.Equal(t, Extent{Intact: recordSize, Torn: 2 * recordSize}, extent)
	}
}

func TestDamageBeforeAWitnessedSyncIsCorruption(t *testing.T) {
	for i := range recordSize {
		disk := logOf(t, "one", "two", "six", "sync", "ten")
		flip(t, disk, recordSize+i)
		_, _, err := replay(disk, 0)
		require.ErrorIs(t, err, corrupt.Err, "byte %d", i)
		require.ErrorContains(t, err, name+" at offset 23")
	}
}

func TestALogShorterThanItWasSyncedIsCorrupt(t *testing.T) {
	_, _, err := replay(logOf(t, "one"), recordSize+1)
	require.ErrorIs(t, err, corrupt.Err)
	_, _, err = replay(simdisk.New(), 0)
	require.ErrorIs(t, err, corrupt.Err, "a log that is gone altogether")
}

func TestALogInsideAValueIsNoWitness(t *testing.T) {
	inner, err := vfs.ReadFile(logOf(t, "one", "sync", "two"), name)
	require.NoError(t, err)
	disk := logOf(t, string(inner))
	flip(t, disk, 0)
	words, _, err := replay(disk, 0)
	require.NoError(t, err)
	require.Empty(t, words)
}

func TestRecordsOfAnotherLogAreNotReplayed(t *testing.T) {
	disk := logOf(t, "one")
	require.NoError(t, disk.Rename(name, "000002.wal"))
	extent, err := Replay(disk, "000002.wal", 0, func(Record) error { return nil })
	require.NoError(t, err)
	require.Equal(t, Extent{Torn: recordSize}, extent)
}
