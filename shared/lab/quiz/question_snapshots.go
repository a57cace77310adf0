package quiz

import (
	"fmt"
	"slices"

	"example.com/terrace/shared/view"
)

// snapshots asks what two snapshots read, and what a compaction keeps for them. Every sheet
// has ten writes to three keys. The compaction drops three of them, and leaves each key at
// least two versions. One write is a delete, which hides a key from one of the three scans.
func (a author) snapshots() (Question, error) {
	keys := a.someKeys(3)
	writes := a.puts(slices.Concat(
		a.withOneRepeated(keys),
		a.withOneRepeated(shuffled(a.random, keys[:2])),
		a.withOneRepeated(shuffled(a.random, keys[1:])),
	))
	a.makeDeletes(writes[4:], 1)
	script := slices.Concat(
		commandsOf(writes[:4]), []string{"S1: SNAPSHOT"},
		commandsOf(writes[4:7]), []string{"S2: SNAPSHOT"},
		commandsOf(writes[7:]), []string{"COMPACT"},
	)

	const explain = "EXPLAIN SCAN"
	scans := []string{"S1: SCAN", "S2: SCAN", "SCAN"}
	timeline, err := a.run(slices.Concat(script, scans, []string{explain}))
	if err != nil {
		return Question{}, err
	}

	q := Question{
		Title: "Snapshots",
		Prompt: "What does each scan read after these commands? Write it as in `y=1 z=2`. Which versions of each key " +
			"has the compaction kept? Give their sequence numbers, newest first. The first write has number 1, " +
			"and a snapshot uses up no number.",
		Given:      script,
		PointsEach: 1,
	}
	rows := 0
	for _, scan := range scans {
		result := timeline.Result(scan)
		q.ask(scan, result.String())
		rows += len(result.Rows)
	}
	kept := pictureIn[view.Scan](timeline.Result(explain)).Decisions
	if rows != 8 || len(kept) != 7 {
		return Question{}, errUnequal
	}

	slices.Sort(keys)
	for _, key := range keys {
		q.ask("Versions of "+key, listed(sequenceNumbers(kept, key)))
	}
	q.Working = a.transcript(timeline, explain)
	return q, nil
}

// withOneRepeated shuffles the keys, with the first of them in twice.
func (a author) withOneRepeated(keys []string) []string {
	return shuffled(a.random, slices.Concat(keys, keys[:1]))
}

func sequenceNumbers(entries []view.Decision, key string) []string {
	var numbers []string
	for _, entry := range entries {
		if string(entry.Key) == key {
			numbers = append(numbers, fmt.Sprint(entry.Seq))
		}
	}
	return numbers
}
