package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestMain lets the test binary stand in for the program when it starts a child.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args, "--child") {
		main()
	}
	os.Exit(m.Run())
}

func TestARunRewritesItsSectionOfTheDocsAndNoOther(t *testing.T) {
	const head = "# Title\n<!-- peers -->\n"
	const tail = "<!-- end -->\n<!-- scale -->\nkept\n<!-- end -->\n"
	docs := t.TempDir()
	pagePath := filepath.Join(docs, pageName)
	require.NoError(t, os.WriteFile(pagePath, []byte(head+"stale\n"+tail), 0o644))

	err := run([]string{"--keys", "1000", "--rounds", "2", "--workloads", "queue", "--docs", docs})
	require.NoError(t, err)

	page, err := os.ReadFile(pagePath)
	require.NoError(t, err)
	require.Contains(t, string(page), head+"| Thousands a second |")
	require.Contains(t, string(page), "| Queue of ten, pops |")
	require.Contains(t, string(page), tail)
	require.NotContains(t, string(page), "stale")

	chart, err := os.ReadFile(filepath.Join(docs, chartName))
	require.NoError(t, err)
	require.Contains(t, string(chart), "Queue of ten, pops")
}

func TestAPageWithoutMarksIsRefusedBeforeAnythingIsMeasured(t *testing.T) {
	docs := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(docs, pageName), []byte("# Title\n"), 0o644))
	require.ErrorContains(t, run([]string{"--docs", docs}), "has no section")
}

func TestAReadWorkloadBringsTheFillThatMakesItsData(t *testing.T) {
	chosen, err := chooseWorkloads("synced,seek")
	require.NoError(t, err)

	var names []string
	for _, w := range chosen {
		names = append(names, w.name)
	}
	require.Equal(t, []string{"fill-random", "seek", "synced-new-1", "synced-new-8", "synced-used-1", "synced-used-8"}, names)
}

func TestMistakesNameTheirCause(t *testing.T) {
	mistakes := []struct{ flag, value, cause string }{
		{"--engines", "Terrace,RocksDB", `no engine "RocksDB"`},
		{"--workloads", "fill,sort", `no workload "sort"`},
		{"--workloads", "fill,", `no workload ""`},
		{"--keys", "999", "at least 1000 keys"},
		{"--rounds", "0", "1 round"},
	}
	for _, mistake := range mistakes {
		_, err := parseOptions([]string{mistake.flag, mistake.value})
		require.ErrorContains(t, err, mistake.cause)
	}
}

func TestScaleRefusesAChoiceThatItWouldIgnore(t *testing.T) {
	_, err := parseOptions([]string{"--scale", "--engines", "Pebble"})
	require.ErrorContains(t, err, "--scale takes neither")

	_, err = parseOptions([]string{"--scale", "--workloads", "queue"})
	require.ErrorContains(t, err, "--scale takes neither")
}

func TestEachEngineGetsToGoFirst(t *testing.T) {
	for round, want := range allEngines {
		order := turnOrder(allEngines, workload{}, round)
		require.Len(t, order, len(allEngines))
		require.Equal(t, want.name, order[0].name)
	}
}
