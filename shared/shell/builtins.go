package shell

import "fmt"

// builtins are the commands that are the same for every machine. Those
// without a Run are carried out by the runner itself.
func (r *Runner) builtins() []Command {
	var commands []Command
	if r.cfg.Part >= firstWithTransactions {
		commands = []Command{
			{"PUT key = sum", "write a value worked out from what was read: PUT n = n + 1", nil},
			{"REQUIRE condition", "roll back unless it holds: REQUIRE x + y >= 10", nil},
			{"RETRY", "run the label's transaction again, if a conflict ended it", nil},
		}
	}
	return append(commands,
		Command{"CRASH", "cut the power, then recover (needs --sim)", r.crash},
		Command{"CRASH DURING command", "cut it while the command waits for its sync (needs --sim)", nil},
		Command{"CORRUPT [text [other]]", "close, damage stored bytes, and open again (needs --sim)", r.corrupt},
		Command{"HELP", "list the commands", r.help},
		Command{"EXIT", "leave the shell", nil},
	)
}

func (r *Runner) help(*Call) Result {
	var lines []string
	for _, c := range r.commands {
		lines = append(lines, fmt.Sprintf("%-25s %s", c.Syntax, c.Help))
	}
	lines = append(lines, "", `Quote what has spaces: PUT name "Ada L". State what you expect: GET a -> 1.`)
	if r.cfg.Part >= firstWithTransactions {
		lines = append(lines, "A label puts a command in a transaction: T1: GET a")
	}
	return Draw(lines)
}
