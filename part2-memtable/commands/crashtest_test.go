package commands

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/crashlab"
)

// This is a share of what go run . crashtest does.
func TestEveryPromiseHoldsInTheCrashLab(t *testing.T) {
	counts, err := crashlab.Run(Crashes, crashlab.Options{SecondCuts: 1, Stride: 7})
	require.NoError(t, err)
	require.Greater(t, counts.States, 100)
}

func requireCaught(t *testing.T, drop string) {
	t.Helper()
	_, err := crashlab.Run(Crashes, crashlab.Options{Drop: drop, Stride: 37})
	var failure *crashlab.Failure
	require.ErrorAs(t, err, &failure, "without %s, something must be lost", drop)
}

func TestDroppingASyncIsCaught(t *testing.T) {
	for _, drop := range []string{"sync", "dirsync", "log-sync", "state-sync"} {
		requireCaught(t, drop)
	}
}
