package durable_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/durable"
	"example.com/terrace/shared/simdisk"
)

func TestNewDirectoriesSurviveAPowerCut(t *testing.T) {
	disk := simdisk.New()
	// An earlier process made the first directory, and died before it could sync it.
	require.NoError(t, disk.Mkdir("a"))

	require.NoError(t, durable.MakeDir(disk, "a/b/c"))

	disk = disk.Crash(simdisk.Loss{})
	_, err := disk.List("a/b/c")
	require.NoError(t, err, "every directory on the path must be durable")
}
