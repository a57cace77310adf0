package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// jobOverhead is what even the smallest job costs, in bytes.
const jobOverhead = 1 << 20

func TestEvenOneTableInL0IsDueOnceReadersHavePaidForIt(t *testing.T) {
	v := &version.Version{}
	v.Levels[0] = version.Level{tableOf("a", "z")}
	v.Levels[1] = version.Level{tableOf("m", "m")}
	const jobCost = 2*tableSize + jobOverhead

	require.Nil(t, policy.Next(v, compaction.ReaderStats{L0Cost: jobCost - 1}), "readers have lost less than the job would cost")
	require.NotNil(t, policy.Next(v, compaction.ReaderStats{L0Cost: jobCost}), "readers have lost as much as the job would cost")

	v.Levels[0] = nil
	require.Nil(t, policy.Next(v, compaction.ReaderStats{L0Cost: jobCost}), "an empty L0 needs no job, whatever readers have lost")
}
