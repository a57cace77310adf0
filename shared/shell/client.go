package shell

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/terrace/shared/shell/script"
)

// A client is one label, or one unlabelled command.
type client struct {
	label string
	rank  int     // its place among the labels, by first use
	task  *task   // the command that is waiting, if any
	queue []*step // commands behind it

	// Its current transaction, or else its last one.
	steps    []*step           // for RETRY
	reads    map[string]string // for arithmetic
	scans    [][]string        // the bounds of each; a key within them that was not found is 0
	aborted  bool              // it lost to another transaction
	skipping bool              // it is over, but more of its steps are coming
}

func (r *Runner) client(label string) *client {
	c := r.clients[label]
	if c == nil {
		c = &client{label: label, rank: len(r.clients)}
		if label != "" {
			r.clients[label] = c
		}
	}
	return c
}

// advance runs a client's commands until there are no more, or one waits.
func (r *Runner) advance(c *client) error {
	for c.task != nil || len(c.queue) > 0 {
		if c.task == nil {
			s := c.queue[0]
			c.queue = c.queue[1:]
			if result, done := r.begin(c, s); done {
				if err := r.cfg.Emit(s.event(result)); err != nil {
					return err
				}
				continue
			}
		}
		s := c.task.step
		why, blocked := r.proceedOrCrash(c.task)
		if blocked {
			s.waited = true
			r.waiting = append(r.waiting, c)
			return r.cfg.Emit(Event{Line: s.line, Result: Result{Kind: Blocked, Remark: why}})
		}
		if err := r.cfg.Emit(s.event(r.end(c))); err != nil {
			return err
		}
	}
	return nil
}

// begin starts a step as c.task, unless its result is already clear.
func (r *Runner) begin(c *client, s *step) (_ Result, done bool) {
	ends := s.is("COMMIT", "ROLLBACK", "RELEASE")
	begins := s.is("BEGIN", "SNAPSHOT")
	call := &Call{Label: c.label, Args: slices.Clone(s.args)}
	switch {
	case s.is("LOCKS", "STATS", "INSPECT", "FLUSH", "COMPACT"): // no part of any transaction
		c.task = r.start(s, call)
		return Result{}, false
	case s.verb() == "RETRY":
		return c.retry(), true
	case c.skipping && !begins:
		c.steps = append(c.steps, s)
		c.skipping = !ends
		return Result{Kind: Skipped}, true
	case r.ending(c) == "" && ends && c.aborted:
		c.steps = append(c.steps, s)
		return Result{Kind: Skipped, Remark: c.label + " was rolled back"}, true
	case r.ending(c) == "":
		if released := len(c.steps) > 0 && c.steps[len(c.steps)-1].is("RELEASE"); (c.aborted || released) && !begins && !ends {
			s.remark = "in a new transaction"
		}
		c.steps = nil
		c.reads = map[string]string{}
		c.scans = nil
		c.aborted = false
		c.skipping = false
	}
	c.steps = append(c.steps, s)

	switch {
	case s.verb() == "REQUIRE":
		return r.require(c, s), true
	case s.formula != nil:
		value, err := script.Sum(s.formula, c.lookup)
		if err != nil {
			return Done(err), true
		}
		call.Args[1] = value.String()
		s.remark = "writes " + value.String()
	}
	c.task = r.start(s, call)
	return Result{}, false
}

// end takes note of what a finished task read, and of whether it was aborted.
func (r *Runner) end(c *client) Result {
	s := c.task.step
	result := c.task.result
	c.task = nil
	switch {
	case s.crash:
		c.queue = nil
	case result.Aborted():
		// Whoever wrote the coming steps did not know of the abort. Run as a
		// new transaction, they would commit one half of the old one.
		c.aborted = true
		c.skipping = s.verb() != "COMMIT" && (s.waited || len(c.queue) > 0 || r.cfg.Schedule)
	case c.label == "": // nobody could refer to what it read
	case result.Kind == Rows:
		c.scans = append(c.scans, s.args)
		maps.DeleteFunc(c.reads, func(key, _ string) bool { return within(s.args, key) })
		for _, row := range result.Rows {
			c.reads[row.Key] = row.Value
		}
		c.reads[rowCount] = strconv.Itoa(len(result.Rows))
	case s.verb() == "GET" && result.Kind == Value:
		c.reads[s.args[0]] = result.Value
	case s.verb() == "GET" && result.Kind == NotFound:
		c.reads[s.args[0]] = "0"
	}
	if result.Remark == "" {
		result.Remark = s.remark
	}
	return result
}

// rowCount is where reads keeps the size of the last scan. No key is empty.
const rowCount = ""

func (c *client) lookup(name string) (string, error) {
	if value, ok := c.reads[name]; ok {
		return value, nil
	}
	if value, ok := c.reads[rowCount]; ok && strings.EqualFold(name, "rows") {
		return value, nil
	} else if strings.EqualFold(name, "rows") {
		return "", fmt.Errorf("%s has no rows to count; put a SCAN first", c.label)
	}
	if slices.ContainsFunc(c.scans, func(bounds []string) bool { return within(bounds, name) }) {
		return "0", nil
	}
	return "", fmt.Errorf("%s has not read %s; put %[1]s: GET %[2]s first", c.label, script.Brief(name))
}

// within reports whether key is in the range that a SCAN's arguments give.
func within(bounds []string, key string) bool {
	return (len(bounds) < 1 || bounds[0] <= key) && (len(bounds) < 2 || key < bounds[1])
}

// require rolls the transaction back unless the step's condition holds.
func (r *Runner) require(c *client, s *step) Result {
	holds, err := script.Condition(s.formula, c.lookup)
	if err != nil {
		return Done(err)
	}
	if holds {
		return Found([]byte("true"))
	}
	if ending := r.ending(c); ending != "" {
		end, err := r.prepare(script.Line{Label: c.label, Words: []script.Word{{Text: ending}}})
		if err != nil {
			return Done(err)
		}
		end.command.Run(&Call{Label: c.label}) // letting go never waits or fails
	}
	c.skipping = true
	return Result{Kind: Value, Value: "false", Remark: "rolls back"}
}

// retry queues the steps of an aborted transaction again.
func (c *client) retry() Result {
	if !c.aborted {
		return Result{Kind: Skipped, Remark: "no need"}
	}
	again := make([]*step, len(c.steps))
	for i, s := range c.steps {
		line := script.Line{Number: s.line.Number, Label: s.line.Label, Words: s.line.Words}
		again[i] = &step{line: line, command: s.command, args: s.args, formula: s.formula}
	}
	c.queue = append(again, c.queue...)
	c.aborted = false
	c.skipping = false
	return Result{Kind: OK}
}
