package shell

import (
	"errors"
	"fmt"
	"slices"

	"example.com/terrace/shared/shell/script"
)

// A step is a line on its way to being run.
type step struct {
	line    script.Line
	command Command
	args    []string
	formula []script.Word // the sum of a computed PUT, or the condition of a REQUIRE

	crashDuring bool   // the power is to fail while it runs
	waited      bool   // it has been reported as blocked
	remark      string // what the runner has to add to its answer
}

// call returns a Call with arguments of its own, which a handler may change.
func (s *step) call() *Call {
	return &Call{Label: s.line.Label, Args: slices.Clone(s.args)}
}

// prepare works out what a line asks for. Even with an error it returns a step,
// for which that error can be reported.
//
// The runner's own forms wrap an ordinary command, so it takes the line apart:
//
//	CRASH DURING   PUT balance =   balance + 20
//	prefix         command         formula
func (r *Runner) prepare(line script.Line) (*step, error) {
	s := &step{line: line}

	var prefix []script.Word
	if line.Is("CRASH", "DURING") && len(line.Words) > 2 {
		s.crashDuring = true
		prefix = script.Keywords("CRASH", "DURING")
		line.Words = line.Words[len(prefix):]
	}
	if r.hasTransactions() {
		line.Words, s.formula = cutFormula(line)
	}

	command, err := r.findCommand(line)
	if err != nil {
		return s, err
	}
	s.command = command
	s.args = arguments(command.Syntax, line.Words)

	words := withUpperCaseKeywords(command.Syntax, line.Words)
	if command.Effect == Requires {
		words = words[:1] // The formula has the rest.
	}
	s.line.Words = slices.Concat(prefix, words, s.formula)
	return s, r.checkAllowed(s)
}

// cutFormula takes the sum off a computed PUT, or the condition off a REQUIRE.
// It leaves one word in the formula's place, so that the rest fits the syntax
// "PUT key value" or "REQUIRE condition".
func cutFormula(line script.Line) (command, formula []script.Word) {
	words := line.Words
	switch {
	case line.Is("REQUIRE") && len(words) > 1:
		return words[:2], words[1:]
	case line.Is("PUT") && len(words) > 3 && words[2].Is("="):
		return words[:3], words[3:]
	default:
		return words, nil
	}
}

var errNothingToCrash = errors.New(
	"CRASH DURING needs a command that writes, as in CRASH DURING PUT key value")

// checkAllowed returns an error if a well-formed step makes no sense here.
func (r *Runner) checkAllowed(s *step) error {
	effect := s.command.Effect
	isRunnersOwn := effect.belongsToNoClient() || effect == Retries || effect == Requires
	hasLabel := s.line.Label != ""
	labelsAllowed := r.hasTransactions() || r.cfg.Schedule
	needsLabel := s.formula != nil || effect == Retries

	switch {
	case s.crashDuring && r.cfg.Sim == nil:
		return errRealDisk
	case s.crashDuring && isRunnersOwn:
		return errNothingToCrash
	case hasLabel && !labelsAllowed:
		return arrivesIn("a label names a transaction, which", firstWithTransactions)
	case needsLabel && !hasLabel:
		return fmt.Errorf("this belongs in a transaction; give it a label, as in T1: %s", s.line)
	default:
		return nil
	}
}
