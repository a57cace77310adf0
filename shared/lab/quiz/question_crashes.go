package quiz

import (
	"fmt"
	"maps"
	"slices"

	"example.com/terrace/shared/shell"
)

// These questions ask which writes survive a power cut. Four keys get a value, and each is
// written again among the crashes. They are equally hard in that:
//
//   - They have the same number of writes, of deletes, and of each kind of crash.
//   - The last write to two of the keys is lost, so to ignore the crashes gets half wrong.
//   - One key is absent in the end.

const (
	crashKeys    = 4
	crashDeletes = 2
)

// crashedWrites has six writes. Three are torn, and two others come right before a crash.
func (a author) crashedWrites() (Question, error) {
	keys := a.someKeys(crashKeys)
	again := shuffled(a.random, slices.Concat(keys, keys[:2]))
	writes := a.puts(slices.Concat(shuffled(a.random, keys), again))
	later := writes[crashKeys:]
	a.makeDeletes(later, crashDeletes)

	const torn, beforeCrash, plain = "torn", "before a crash", "plain"
	fates := shuffled(a.random, []string{torn, torn, torn, beforeCrash, beforeCrash, plain})
	script := commandsOf(writes[:crashKeys])
	for i, w := range later {
		switch fates[i] {
		case torn:
			script = append(script, "CRASH DURING "+w.String())
		case beforeCrash:
			script = append(script, w.String(), "CRASH")
		default:
			script = append(script, w.String())
		}
	}
	return a.askWhatSurvives(script, writes)
}

// crashedCommits has four transactions of two writes. The power is cut before one
// commit, during another, and after a third.
func (a author) crashedCommits() (Question, error) {
	keys := a.someKeys(crashKeys)
	writes := a.puts(slices.Concat(keys, shuffled(a.random, keys), shuffled(a.random, keys)))
	later := writes[crashKeys:]
	a.makeDeletes(later, crashDeletes)

	const before, during, after, never = "before", "during", "after", "never"
	script := commandsOf(writes[:crashKeys])
	for i, cut := range shuffled(a.random, []string{before, during, after, never}) {
		label := fmt.Sprintf("T%d: ", i+1)
		script = append(script, label+later[2*i].String(), label+later[2*i+1].String())
		switch cut {
		case before:
			script = append(script, "CRASH")
		case during:
			script = append(script, label+"CRASH DURING COMMIT")
		case after:
			script = append(script, label+"COMMIT", "CRASH")
		default:
			script = append(script, label+"COMMIT")
		}
	}
	return a.askWhatSurvives(script, writes)
}

// askWhatSurvives reads each key after the script, whose writes are given in order.
func (a author) askWhatSurvives(script []string, writes []write) (Question, error) {
	last := map[string]write{}
	for _, w := range writes {
		last[w.key] = w
	}
	keys := slices.Sorted(maps.Keys(last))
	timeline, err := a.run(slices.Concat(script, prefixed("GET ", keys)))
	if err != nil {
		return Question{}, err
	}

	q := Question{
		Title: "Power cuts",
		Prompt: "What does each read give after these commands? `CRASH` cuts the power, and the engine recovers. " +
			"`CRASH DURING` does so when half of that command's log record has landed.",
		Given:      script,
		PointsEach: 1,
	}
	lost := 0
	absent := 0
	for _, key := range keys {
		result := timeline.Result("GET " + key)
		q.ask("GET "+key, result.String())
		if result.Value != last[key].value {
			lost++
		}
		if result.Kind == shell.NotFound {
			absent++
		}
	}

	if lost != 2 || absent != 1 {
		return Question{}, errUnequal
	}
	return q, nil
}

func prefixed(prefix string, words []string) []string {
	var lines []string
	for _, word := range words {
		lines = append(lines, prefix+word)
	}
	return lines
}
