package quiz

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/shell"
)

// This question runs three transactions under a protocol. With only two, the one that commits
// last would always be the one to fail validation. The scripts are equally hard in the ways that
// question_protocol_script.go lists, and the runs in these:
//
//   - Exactly one step meets trouble: it waits for a lock, or ends in a conflict.
//   - The same number of reads see another transaction's write.
//   - At most one serial order fits what committed.

// A protocol is how a question presents one of the isolation lab's protocols.
type protocol struct {
	name    string // in the lab
	title   string
	rules   string
	trouble shell.Kind // Blocked or Conflict
	// freshReads is how many reads see another transaction's write.
	freshReads int
	endings    []ending // Each sheet draws one of these.
}

// An ending is picked before the script. Left to chance, the last commit would mostly be the one
// to fail, and few runs under snapshot isolation would have write skew. So it would pay to guess.
type ending struct {
	lastStepFails bool
	hasCycle      bool
}

var (
	inOrder   = ending{}
	lastFails = ending{lastStepFails: true}
	anomaly   = ending{hasCycle: true}
	writeSkew = ending{lastStepFails: true, hasCycle: true}
)

const (
	afterWait     = "A step that waits gives its result once it has its lock. Its transaction's later steps queue behind it."
	afterSnapshot = "A transaction takes its snapshot at its first step."
)

var (
	noWait = protocol{
		name:  "locking",
		title: "No-wait two-phase locking",
		rules: "A step that cannot have its lock gives `conflict`, and its transaction is rolled back. " +
			"That transaction's later steps give `skipped`.",
		trouble:    shell.Conflict,
		freshReads: 1,
		endings:    []ending{inOrder},
	}
	waiting = protocol{
		name:       "waiting",
		title:      "Two-phase locking that waits",
		rules:      afterWait,
		trouble:    shell.Blocked,
		freshReads: 2,
		endings:    []ending{inOrder},
	}
	readCommitted = protocol{
		name:       "read-committed",
		title:      "Read committed",
		rules:      "A write holds its lock until the commit. A read takes none, and sees only what is committed. " + afterWait,
		trouble:    shell.Blocked,
		freshReads: 1,
		endings:    []ending{inOrder, inOrder, anomaly},
	}
	optimistic = protocol{
		name:       "optimistic",
		title:      "Optimistic transactions",
		rules:      afterSnapshot + " Its commit validates what it has read.",
		trouble:    shell.Conflict,
		freshReads: 1,
		endings:    []ending{inOrder, lastFails},
	}
	snapshotIsolation = protocol{
		name:       "snapshot-isolation",
		title:      "Snapshot isolation",
		rules:      afterSnapshot + " Of two that overlap and write the same key, the first to commit wins.",
		trouble:    shell.Conflict,
		freshReads: 1,
		endings:    []ending{inOrder, inOrder, lastFails, writeSkew},
	}
)

func (a author) under(p protocol) kind {
	wanted := p.endings[a.random.IntN(len(p.endings))]
	return func() (Question, error) {
		txns := a.transactions()
		commands := txns.commands()
		finalReads := prefixed("GET ", transactionKeys)
		outcome, err := a.runUnder(p, slices.Concat(commandsOf(txns.initial), commands, finalReads))
		if err != nil {
			return Question{}, err
		}

		troubles := troublesIn(outcome)
		if len(troubles) != 1 || troubles[0].Result.Kind != p.trouble {
			return Question{}, errUnequal
		}
		if txns.freshReads(outcome.Timeline) != p.freshReads || !hasOneOrderAtMost(outcome) {
			return Question{}, errUnequal
		}
		troubledStep := slices.Index(commands, troubles[0].Line.String()) + 1
		got := ending{lastStepFails: troubledStep == len(commands), hasCycle: !outcome.Verdict.Serializable}
		if got != wanted {
			return Question{}, errUnequal
		}
		return a.askAboutRun(p, txns, troubledStep, outcome), nil
	}
}

func (a author) runUnder(p protocol, script []string) (isolation.Outcome, error) {
	inLab, err := a.Lab.Find(p.name)
	if err != nil {
		return isolation.Outcome{}, err
	}
	schedule, err := parse(script)
	if err != nil {
		return isolation.Outcome{}, err
	}
	return a.Lab.Run(inLab, schedule)
}

// troublesIn lists the steps that waited for a lock or lost. A step that only queues
// behind an earlier one of its own transaction is not among them.
func troublesIn(outcome isolation.Outcome) []shell.Event {
	var troubles []shell.Event
	for _, event := range outcome.Timeline {
		waitsForLock := event.Result.Kind == shell.Blocked && strings.HasPrefix(event.Result.Remark, "waits for")
		if waitsForLock || event.Result.Aborted() {
			troubles = append(troubles, event)
		}
	}
	return troubles
}

// hasOneOrderAtMost reports whether a dependency holds each transaction of the serial
// order after the one before it. If not, the two could swap, and a blank would have two answers.
func hasOneOrderAtMost(outcome isolation.Outcome) bool {
	edges := edgesOf(outcome.Graph.Edges)
	order := outcome.Verdict.Order
	for i := 1; i < len(order); i++ {
		if !slices.Contains(edges, order[i-1]+"→"+order[i]) {
			return false
		}
	}
	return true
}

func (a author) askAboutRun(p protocol, txns transactions, troubledStep int, outcome isolation.Outcome) Question {
	var initial, final []string
	for _, w := range txns.initial {
		initial = append(initial, w.key+"="+w.value)
		final = append(final, w.key+"="+outcome.Timeline.Result("GET "+w.key).String())
	}
	q := Question{
		Title: p.title,
		Prompt: "The steps are issued in this order, starting from `" + strings.Join(initial, " ") + "`. " + p.rules +
			" For the serial order, list the transactions that commit, so that running them one at a time " +
			"would give the same reads and final values. Write `none` if no order would.",
		PointsEach: 1,
	}

	troubles := map[shell.Kind]string{shell.Blocked: "Step that waits for a lock", shell.Conflict: "Step that gives conflict"}
	q.ask(troubles[p.trouble], fmt.Sprint(troubledStep))
	for i, s := range txns.steps {
		q.Given = append(q.Given, fmt.Sprintf("%d  %v", i+1, s))
		if s.isRead() {
			q.ask(fmt.Sprintf("Result of step %d", i+1), outcome.Timeline.Result(s.String()).String())
		}
	}
	q.ask("Final values", strings.Join(final, " "))
	q.ask("Serial order", listed(outcome.Verdict.Order))

	for _, event := range outcome.Timeline {
		q.Working = append(q.Working, event.Lines(a.Width)...)
	}
	q.Working = append(q.Working, "It is "+outcome.Verdict.String()+".")
	return q
}
