package shell

import (
	"fmt"

	"example.com/terrace/shared/shell/script"
)

// firstWithTransactions is the part that gives labels their meaning.
const firstWithTransactions = 4

func (r *Runner) hasTransactions() bool {
	return r.cfg.Part >= firstWithTransactions
}

// An arrival says which part brings a command.
type arrival struct {
	part   int
	syntax string
}

// arrivals lists the commands that part 1 lacks. A chapter knows nothing of
// later ones, so this list is how it can answer FLUSH with "FLUSH comes in part
// 3". It says nothing of what a command does, and a test compares it with the
// chapters.
var arrivals = []arrival{
	{2, "INSPECT MEMTABLE"},

	{3, "FLUSH"},
	{3, "COMPACT"},
	{3, "STATS"},
	{3, "EXPLAIN GET key"},
	{3, "INSPECT LEVELS"},

	{4, "BEGIN"},
	{4, "BEGIN WAITING"},
	{4, "GET key FOR UPDATE"},
	{4, "COMMIT"},
	{4, "ROLLBACK"},
	{4, "LOCKS"},
	{4, "RETRY"},
	{4, "REQUIRE condition"},

	{5, "BEGIN OPTIMISTIC"},
	{5, "SCAN [from [to]]"},
	{5, "SNAPSHOT"},
	{5, "RELEASE"},
	{5, "EXPLAIN SCAN [from [to]]"},
}

// ComesLater reports whether the line is a command of a part after this one.
func ComesLater(part int, line script.Line) bool {
	return laterCommand(part, line) != nil
}

// laterCommand returns an error that names the part, if the line is a command
// of a part after this one. Otherwise it returns nil.
func laterCommand(part int, line script.Line) error {
	for _, a := range arrivals {
		if a.part > part && fits(a.syntax, line.Words) {
			return arrivesIn(a.syntax, a.part)
		}
	}
	return nil
}

// laterVerb is like laterCommand, but goes by the line's first word alone.
func laterVerb(part int, line script.Line) error {
	for _, a := range arrivals {
		verb := verbOf(a.syntax)
		if a.part > part && line.Is(verb) {
			return arrivesIn(verb, a.part)
		}
	}
	return nil
}

func arrivesIn(what string, part int) error {
	return fmt.Errorf("%s comes in part %d; run that part's shell", what, part)
}
