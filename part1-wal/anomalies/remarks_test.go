package anomalies

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/commands"
)

func TestAFlippedBitIsReportedWithItsFileAndOffset(t *testing.T) {
	timeline, err := flippedBit.RunCure(commands.Part, onEngine[0])
	require.NoError(t, err)
	require.Regexp(t, `corrupt data: .*000001\.wal at offset 0`, timeline.Result("GET name").Remark)
}
