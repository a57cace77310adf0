package commands

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/crashlab"
)

// This is a share of what go run . crashtest does.
func TestEveryPromiseHoldsInTheCrashLab(t *testing.T) {
	counts, err := crashlab.Run(Crashes, crashlab.Options{SecondCuts: 1, Stride: 7})
	require.NoError(t, err)
	require.Greater(t, counts.States, 100)
}

// One byte in seven would miss the cuts that fall exactly between two records.
func TestNoDamageAfterACrashGoesUnnoticed(t *testing.T) {
	counts, err := crashlab.Run(Crashes, crashlab.Options{Sweeps: []crashlab.Sweep{crashlab.DamageAfterCrash}})
	require.NoError(t, err)
	require.Greater(t, counts.Experiments[crashlab.DamageAfterCrash], 1000)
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
