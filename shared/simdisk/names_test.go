package simdisk_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

func TestAnOpenFileCannotBeRemovedOrReplaced(t *testing.T) {
	disk := simdisk.New()
	create(t, disk, "open", "")
	createAndClose(t, disk, "closed", "")

	require.ErrorIs(t, disk.Remove("open"), simdisk.ErrBusy)
	require.ErrorIs(t, disk.Rename("open", "other"), simdisk.ErrBusy)
	require.ErrorIs(t, disk.Rename("closed", "open"), simdisk.ErrBusy)
}
