package quiz_test

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/textbook"
)

// These tests read each question as a student would, and measure the work in it.

const notFound = "not found"

// writePattern captures the key and the value, which is empty for a delete.
var writePattern = regexp.MustCompile(`(?:PUT|DELETE) (\w) ?(\d*)`)

func TestToIgnoreThePowerCutsGetsTwoReadsWrong(t *testing.T) {
	for _, q := range titled(t, "Power cuts") {
		last := map[string]string{}
		for _, write := range writePattern.FindAllStringSubmatch(scriptOf(q), -1) {
			last["GET "+write[1]] = cmp.Or(write[2], notFound)
		}

		wrong := 0
		for _, blank := range q.Blanks {
			if blank.Answer != last[blank.Asks] {
				wrong++
			}
		}
		require.Equal(t, 2, wrong, scriptOf(q))
		require.Equal(t, 1, strings.Count(fmt.Sprint(answersOf(q)), notFound), scriptOf(q))
	}
}

func TestEachLogHasTheSameNumberOfBytesToWorkOut(t *testing.T) {
	const header = 20
	for _, q := range titled(t, "The log's bytes") {
		answers := answersOf(q)
		end := 0
		var ends []string
		for _, payload := range answers[:4] {
			end += header + len(strings.Fields(payload))
			ends = append(ends, fmt.Sprint(end))
		}
		require.Equal(t, 102, end, scriptOf(q))
		require.Equal(t, ends[:3], answers[4:], scriptOf(q))
	}
}

func TestEachMemtableHasTwoTombstonesThatHideAValue(t *testing.T) {
	for _, q := range titled(t, "The memtable") {
		nodes := answersOf(q)
		hiding := 0
		for i, node := range nodes[:len(nodes)-1] {
			next := nodes[i+1]
			if strings.HasSuffix(node, "del") && next[0] == node[0] && !strings.HasSuffix(next, "del") {
				hiding++
			}
		}
		require.Equal(t, 2, hiding, "%v", nodes)
	}
}

// A table is what the script says that one holds. A tombstone reads as not found.
type table struct {
	number  string
	entries map[string]string
}

// tablesOf lists a script's tables, newest first.
func tablesOf(script []string) []table {
	var tables []table
	entries := map[string]string{}
	for _, line := range script {
		write := writePattern.FindStringSubmatch(line)
		if write != nil {
			entries[write[1]] = cmp.Or(write[2], notFound)
			continue
		}
		number := strings.TrimSuffix(strings.Fields(line)[3], ",")
		tables = slices.Insert(tables, 0, table{number: number, entries: entries})
		entries = map[string]string{}
	}
	return tables
}

// readOnPaper gives the result, the filters asked, and the table searched.
func readOnPaper(tables []table, key string) []string {
	var asked []string
	for _, t := range tables {
		keys := slices.Sorted(maps.Keys(t.entries))
		if key < keys[0] || key > keys[len(keys)-1] {
			continue
		}
		asked = append(asked, t.number)
		if result, ok := t.entries[key]; ok {
			return []string{result, strings.Join(asked, ", "), t.number}
		}
	}
	return []string{notFound, strings.Join(asked, ", "), "none"}
}

func TestEachReadPathFollowsFromItsScriptAndAsksSevenFilters(t *testing.T) {
	for _, q := range titled(t, "The read path") {
		var onPaper []string
		filters := 0
		for read := range slices.Chunk(q.Blanks, 3) {
			key := strings.TrimSuffix(strings.Fields(read[0].Asks)[1], ":")
			onPaper = append(onPaper, readOnPaper(tablesOf(q.Given), key)...)
			filters += len(strings.Fields(read[1].Answer))
		}
		require.Equal(t, onPaper, answersOf(q), scriptOf(q))
		require.Equal(t, 7, filters, scriptOf(q))
		require.Equal(t, 1, strings.Count(fmt.Sprint(onPaper), notFound), scriptOf(q))
	}
}

func TestEachSnapshotQuestionHasEightRowsAndKeepsSevenVersions(t *testing.T) {
	for _, q := range titled(t, "Snapshots") {
		answers := answersOf(q)
		require.Len(t, strings.Fields(strings.Join(answers[:3], " ")), 8, scriptOf(q))
		require.Len(t, strings.Fields(strings.Join(answers[3:], " ")), 7, scriptOf(q))
		require.Len(t, slices.Compact(answers[:3]), 3, "the scans must differ:\n%s", scriptOf(q))
	}
}

func TestEachTextbookScheduleHasFourConflictsOnThreeEdges(t *testing.T) {
	classes := map[string]bool{}
	for _, q := range titled(t, "A textbook schedule") {
		schedule, err := textbook.Parse("sheet", scriptOf(q))
		require.NoError(t, err)
		require.Len(t, schedule.PrecedenceGraph().Edges, 4, schedule.String())

		answers := answersOf(q)
		require.Equal(t, 3, strings.Count(answers[0], "→"), schedule.String())
		require.Equal(t, schedule.ConflictSerializable().Truth == textbook.No, answers[1] == "none", schedule.String())
		require.Equal(t, schedule.Strict().Truth == textbook.Yes, answers[2] == "strict", schedule.String())
		require.Equal(t, schedule.Recoverable().Truth == textbook.No, answers[2] == "none", schedule.String())
		classes[answers[2]] = true
	}
	require.Len(t, classes, 4, "each class must come up")
}
