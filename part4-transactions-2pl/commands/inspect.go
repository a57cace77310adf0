package commands

import (
	"cmp"
	"slices"

	"example.com/terrace/shared/shell"
)

// A view is one form of INSPECT. It draws one of the engine's structures.
type view struct {
	syntax string
	help   string
	part   int // the chapter that brings the structure
	draw   func(*Session) ([]string, error)
}

var views []view

// registerView is like register, for a file that has a view.
func registerView(v view) {
	views = append(views, v)
}

func init() {
	register(func(s *Session, machine *shell.Machine) {
		for _, v := range views {
			machine.Add(s.inspectCommand(v))
		}

		// INSPECT alone shows the newest structure, which is the chapter's subject.
		newest := slices.MaxFunc(views, func(a, b view) int {
			return cmp.Compare(a.part, b.part)
		})
		shortForm := s.inspectCommand(newest)
		shortForm.Syntax = "INSPECT"
		shortForm.Help = "the same as " + newest.syntax
		machine.Add(shortForm)
	})
}

func (s *Session) inspectCommand(v view) shell.Command {
	run := func(*shell.Call) shell.Result {
		lines, err := v.draw(s)
		if err != nil {
			return shell.Done(err)
		}
		return shell.Draw(lines)
	}
	return shell.Command{Syntax: v.syntax, Help: v.help, Effect: shell.Inspects, Run: run}
}
