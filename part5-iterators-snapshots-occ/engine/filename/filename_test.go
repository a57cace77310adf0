package filename

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyOurOwnNamesComeBackFromTheirNumber(t *testing.T) {
	for name, ours := range map[string]bool{
		"000007.wal": true, "000007.sst": true, "1234567.sst": true,
		"7.wal": false, "0000007.wal": false, "000007.wal.bak": false, "+00007.sst": false, "99999999999999999999.sst": false, Manifest: false,
	} {
		require.Equal(t, ours, name == Log(Number(name)) || name == Table(Number(name)), name)
	}
}
