package engine_test

import (
	"testing"

	"example.com/terrace/shared/testkit/enginetest"
)

// With the default sizes, the shared tests seldom fill a memtable. These tests
// run them again with sizes that keep the background workers busy.

func TestBehavesAlikeWhileFlushingAndCompacting(t *testing.T) {
	enginetest.Model(t, engineWith(tinySizes))
}

func TestAProcessKilledWhileCompactingLosesNothing(t *testing.T) {
	enginetest.Killed(t, engineWith(tinySizes))
}
