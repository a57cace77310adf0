package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// resultsOf makes the results of one workload from each engine's rates, in thousands a second.
func resultsOf(w workload, thousands map[string][]float64) *results {
	r := newResults(allEngines, []workload{w})
	for engine, rounds := range thousands {
		for _, rate := range rounds {
			r.add(engine, w.name, 1000*rate)
		}
	}
	return r
}

func TestTheTableComparesWithTheBestPeer(t *testing.T) {
	r := resultsOf(workload{name: "read", title: "Read"}, map[string][]float64{
		"Terrace": {9, 10, 11},
		"Pebble":  {20, 20, 20},
		"Badger":  {5, 5, 5},
	})
	require.Contains(t, r.tables(), "| Read | 10.0 | – | 20.0 | 5.0 | 0.50× Pebble | 0.45–0.55 |")
}

func TestAnUnsyncedFillIsComparedOnlyWithPeersThatSurviveAKill(t *testing.T) {
	r := resultsOf(workload{name: "fill", title: "Fill", survivesKill: true}, map[string][]float64{
		"Terrace":   {10},
		"goleveldb": {8},
		"Pebble":    {20},
		"Badger":    {5},
	})
	require.Contains(t, r.tables(), "| Fill | 10.0 | 8.0 | (20.0) | 5.0 | 1.25× goleveldb |")
}

func TestSlowRoundsAndAnOutlierLeaveTheRatioAsItWas(t *testing.T) {
	// The second and third rounds are slow for both, and the last for Terrace alone.
	r := resultsOf(workload{name: "read", title: "Read"}, map[string][]float64{
		"Terrace": {20, 10, 10, 20, 5},
		"Badger":  {10, 5, 5, 10, 10},
	})
	require.Contains(t, r.tables(), "| 2.00× Badger | 2.00–2.00 |")
}

func TestThereIsNoRatioWithoutAPeer(t *testing.T) {
	r := resultsOf(workload{name: "read", title: "Read"}, map[string][]float64{"Terrace": {10}})
	require.Contains(t, r.tables(), "| Read | 10.0 | – | – | – | – | – |")
}
