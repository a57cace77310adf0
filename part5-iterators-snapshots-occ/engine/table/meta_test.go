package table_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
)

func TestATableCoversItsFirstKeyItsLastAndAllBetween(t *testing.T) {
	meta := &table.Meta{Smallest: []byte("banana"), Largest: []byte("melon")}
	for _, key := range []string{"banana", "bananas", "cherry", "mel", "melon"} {
		require.True(t, meta.Covers([]byte(key)), "a table from banana to melon covers %s", key)
	}
	for _, key := range []string{"apple", "ban", "melons", "plum"} {
		require.False(t, meta.Covers([]byte(key)), "a table from banana to melon does not cover %s", key)
	}
}

func TestATableOfOneKeyCoversJustThatKey(t *testing.T) {
	meta := &table.Meta{Smallest: []byte("b"), Largest: []byte("b")}
	for _, key := range []string{"a", "B", "b", "b\x00"} {
		require.Equal(t, key == "b", meta.Covers([]byte(key)), "whether a table from b to b covers %q", key)
	}
}

func TestALargeValueHas16KiBAndIs16TimesAsLongAsItsKey(t *testing.T) {
	examples := []struct {
		keySize   int
		valueSize int
		want      bool
	}{
		{1, 0, false},
		{1, 16_383, false},
		{1, 16_384, true},
		{1024, 16_384, true},
		{1025, 16_384, false},
		{2000, 31_999, false},
		{2000, 32_000, true},
		{60_000, 959_999, false},
		{60_000, 960_000, true},
	}
	for _, example := range examples {
		key := keys.New(make([]byte, example.keySize), 1, record.Put)
		got := table.IsLarge(key, make([]byte, example.valueSize))
		require.Equal(t, example.want, got, "IsLarge for a key of %d bytes and a value of %d", example.keySize, example.valueSize)
	}
}
