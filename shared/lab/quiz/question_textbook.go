package quiz

import (
	"fmt"
	"slices"

	"example.com/terrace/shared/lab/textbook"
	"example.com/terrace/shared/view"
)

// This question is a schedule as a database class writes it. On every sheet, three
// transactions have three operations and a commit each. Four pairs of operations conflict,
// and they make three edges. Three edges without a cycle allow just one serial order.

const (
	textbookTxns      = 3
	textbookOps       = 3
	textbookSwitches  = 7
	textbookConflicts = 4
	textbookEdges     = 3
)

// classes is what can be said of recovery, from the strongest on.
var classes = []string{"strict", "cascadeless", "recoverable", "none"}

// textbook picks the answers first, and then looks for a schedule. Few random schedules
// are strict, so otherwise it would pay to guess.
func (a author) textbook() (Question, error) {
	class := classes[a.random.IntN(len(classes))]
	wantsCycle := a.random.IntN(3) == 0
	for {
		schedule := a.textbookSchedule()
		if strongestClass(schedule) != class {
			continue
		}
		conflicts := schedule.PrecedenceGraph().Edges
		if len(conflicts) != textbookConflicts || len(edgesOf(conflicts)) != textbookEdges {
			continue
		}
		_, isSerializable := schedule.SerialOrder()
		if isSerializable != wantsCycle {
			return askAboutSchedule(schedule), nil
		}
	}
}

func (a author) textbookSchedule() textbook.Schedule {
	var possible []textbook.Op
	for _, item := range []string{"x", "y", "z"} {
		possible = append(possible, textbook.Op{Kind: textbook.Read, Item: item})
		possible = append(possible, textbook.Op{Kind: textbook.Write, Item: item})
	}

	var serial textbook.Schedule
	for txn := textbook.Txn(1); txn <= textbookTxns; txn++ {
		for _, op := range shuffled(a.random, possible)[:textbookOps] {
			op.Txn = txn
			serial = append(serial, op)
		}
		serial = append(serial, textbook.Op{Kind: textbook.Commit, Txn: txn})
	}
	return serial.Interleave(a.interleaving(textbookTxns, textbookOps+1, textbookSwitches))
}

func strongestClass(schedule textbook.Schedule) string {
	for _, answer := range []func() textbook.Answer{schedule.Strict, schedule.Cascadeless, schedule.Recoverable} {
		got := answer()
		if got.Truth == textbook.Yes {
			return got.Class
		}
	}
	return "none"
}

// edgesOf lists each edge once, however many conflicts make it.
func edgesOf(conflicts []view.Edge) []string {
	var edges []string
	for _, conflict := range conflicts {
		edges = append(edges, conflict.From+"→"+conflict.To)
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

func askAboutSchedule(schedule textbook.Schedule) Question {
	q := Question{
		Title: "A textbook schedule",
		Prompt: "Take this schedule as written, with no protocol: `r1(x)` is a read of x by T1, `w1(x)` a write, " +
			"and `c1` its commit. List the edges of its precedence graph, in any order. Give the serial order to " +
			"which it is conflict-equivalent, or `none`. Name the strongest class that it is in: " +
			"`strict`, `cascadeless`, `recoverable` or `none`.",
		Given:      []string{schedule.String()},
		PointsEach: 2,
	}
	order, _ := schedule.SerialOrder()
	q.ask("Edges", listed(edgesOf(schedule.PrecedenceGraph().Edges)))
	q.ask("Serial order", listed(textbook.Names(order)))
	q.ask("Strongest class", strongestClass(schedule))

	for _, answer := range schedule.Answers() {
		q.Working = append(q.Working, fmt.Sprintf("It is %s.", answer.Headline()))
		q.Working = append(q.Working, prefixed("  ", answer.SomeReasons())...)
	}
	return q
}
