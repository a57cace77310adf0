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

	global bool   // it belongs to no client
	crash  bool   // CRASH DURING: the power fails while it runs
	waited bool   // it has been reported as blocked
	remark string // why the runner itself asked for it
}

// prepare works out what a line asks for. The step is valid even with an error.
func (r *Runner) prepare(line script.Line) (s *step, err error) {
	s = &step{line: line}
	inner := line
	s.crash = line.Is("CRASH", "DURING") && len(line.Words) > 2
	if s.crash {
		inner.Words = line.Words[2:]
	}
	if r.cfg.Part >= firstWithTransactions {
		if inner.Is("REQUIRE") && len(inner.Words) > 1 {
			inner.Words, s.formula = inner.Words[:2], inner.Words[1:]
		} else if inner.Is("PUT") && len(inner.Words) > 3 && inner.Words[2].Is("=") {
			inner.Words, s.formula = inner.Words[:3], inner.Words[3:]
		}
	}
	s.command, s.args, err = resolve(r.commands, r.cfg.Part, &inner)
	if err != nil {
		return s, err
	}
	s.global = s.is("HELP", "EXIT", "CRASH", "CORRUPT")

	s.line.Words = slices.Concat(inner.Words, s.formula)
	if s.verb() == "REQUIRE" {
		s.line.Words = slices.Delete(s.line.Words, 1, 2)
	}
	if s.crash {
		s.line.Words = slices.Insert(s.line.Words, 0, script.Word{Text: "CRASH"}, script.Word{Text: "DURING"})
	}

	switch {
	case s.crash && r.cfg.Sim == nil:
		return s, errRealDisk
	case s.crash && (s.global || s.verb() == "RETRY" || s.verb() == "REQUIRE"):
		return s, errors.New("CRASH DURING needs a command that writes, as in CRASH DURING PUT key value")
	case line.Label != "" && r.cfg.Part < firstWithTransactions && !r.cfg.Schedule:
		return s, arrivesIn("a label names a transaction, which", firstWithTransactions)
	case line.Label == "" && (s.formula != nil || s.verb() == "RETRY"):
		return s, fmt.Errorf("this belongs in a transaction; give it a label, as in T1: %s", s.line)
	}
	return s, nil
}

func (s *step) verb() string { return verb(s.command.Syntax) }

func (s *step) is(verbs ...string) bool { return slices.Contains(verbs, s.verb()) }

// event is the step's final result, checked against what the script expects.
func (s *step) event(result Result) Event {
	e := Event{Line: s.line, Result: result, Resumed: s.waited}
	want := script.Join(s.line.Want)
	got := result.String()
	if len(got) > 200 {
		got = script.Brief(got)
	}
	if result.Remark != "" {
		got += " (" + result.Remark + ")"
	}
	switch {
	case s.line.WantBlocked && !s.waited:
		e.Problem = fmt.Errorf("expected blocked, got %s", got)
	case s.line.Want != nil && !result.matches(s.line.Want):
		e.Problem = fmt.Errorf("expected %s, got %s", want, got)
	case s.line.Want != nil:
	case result.Kind == Error:
		e.Problem = errors.New(result.Remark)
	case result.Aborted() && !s.line.WantBlocked:
		e.Problem = fmt.Errorf("unexpected %s; if that is what you meant, add → %s", got, result.Kind)
	}
	return e
}
