package quiz

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// This file draws the script that a protocol runs. On every sheet:
//
//   - Three transactions each read once, write once and commit. From part 5, one read is a scan.
//   - Two of them write the same key, and the third writes the other key.
//   - Two reads are contested: they come after another transaction's write to what they read.

const (
	scriptTxns      = 3
	scriptStepsEach = 3
	scriptSwitches  = 6
	contestedReads  = 2
	firstWithScans  = 5
)

var transactionKeys = []string{"a", "b"}

// transactions is the values at the start, and the steps in the order in which they are issued.
type transactions struct {
	initial []write
	steps   []step
}

// A step is one command of a transaction.
type step struct {
	label string
	verb  string // GET, SCAN, PUT or COMMIT
	key   string // for GET and PUT
	value string // for PUT
}

func (s step) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %s %s %s", s.label, s.verb, s.key, s.value))
}

func (s step) isRead() bool {
	return s.verb == "GET" || s.verb == "SCAN"
}

func (t transactions) commands() []string {
	var commands []string
	for _, s := range t.steps {
		commands = append(commands, s.String())
	}
	return commands
}

func (a author) transactions() transactions {
	for {
		writes := a.puts(slices.Concat(transactionKeys, a.withOneRepeated(shuffled(a.random, transactionKeys))))
		initial := len(transactionKeys)
		t := transactions{initial: writes[:initial], steps: a.stepsAround(writes[initial:])}
		if t.contestedReads() == contestedReads {
			return t
		}
	}
}

// stepsAround makes a transaction of each write, and interleaves them.
func (a author) stepsAround(writes []write) []step {
	scanner := a.random.IntN(scriptTxns)
	var remaining [][]step
	for i, w := range writes {
		label := fmt.Sprintf("T%d", i+1)
		put := step{label: label, verb: "PUT", key: w.key, value: w.value}
		read := step{label: label, verb: "GET", key: shuffled(a.random, transactionKeys)[0]}
		if i == scanner && a.Part >= firstWithScans {
			read = step{label: label, verb: "SCAN"}
		}

		// A GET of the transaction's own write would be a free point, so it goes first.
		steps := []step{read, put}
		if read.key != put.key {
			steps = shuffled(a.random, steps)
		}
		remaining = append(remaining, append(steps, step{label: label, verb: "COMMIT"}))
	}

	var steps []step
	for _, turn := range a.interleaving(scriptTxns, scriptStepsEach, scriptSwitches) {
		steps = append(steps, remaining[turn][0])
		remaining[turn] = remaining[turn][1:]
	}
	return steps
}

func (t transactions) contestedReads() int {
	count := 0
	for i, read := range t.steps {
		isContested := slices.ContainsFunc(t.steps[:i], func(put step) bool {
			overlaps := read.verb == "SCAN" || read.key == put.key
			return put.verb == "PUT" && put.label != read.label && overlaps
		})
		if read.isRead() && isContested {
			count++
		}
	}
	return count
}

// freshReads counts the reads of a run that saw another transaction's write.
func (t transactions) freshReads(timeline demo.Timeline) int {
	count := 0
	for _, read := range t.steps {
		result := timeline.Result(read.String())
		isFresh := slices.ContainsFunc(t.steps, func(put step) bool {
			row := shell.Row{Key: put.key, Value: put.value}
			isSeen := result.Value == put.value || slices.Contains(result.Rows, row)
			return put.verb == "PUT" && put.label != read.label && isSeen
		})
		if isFresh {
			count++
		}
	}
	return count
}
