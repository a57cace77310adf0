package table

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/simdisk"
)

func TestBeforeReturnsAKeyOfTheTableAndNeverOneOfItsIndex(t *testing.T) {
	disk := simdisk.New()
	file, err := disk.Create(filename.Table(1))
	require.NoError(t, err)

	// Two entries fill a block. The keys are far enough apart for the index to have
	// shorter ones between them.
	w := NewWriter(file, 1)
	var users []string
	for letter := 'a'; letter <= 'z'; letter += 3 {
		user := strings.Repeat(string(letter), 20)
		users = append(users, user)
		w.Add(keys.New([]byte(user), 1, record.Put), make([]byte, 2500))
	}
	meta, err := w.Finish()
	require.NoError(t, err)
	cache := NewCache(disk, ".", 1, 1<<20)

	want := ""
	for _, bound := range append(users, "~") {
		got, err := cache.Before([]*Meta{meta}, []byte(bound))
		require.NoError(t, err)
		require.Equal(t, want, string(got), "the greatest key below %q", bound)
		want = bound
	}
}
