package shell

import "fmt"

// builtins are the commands that are the same for every machine. Those
// without a Run are carried out by the runner itself.
func (r *Runner) builtins() []Command {
	var commands []Command
	if r.hasTransactions() {
		commands = append(commands, transactionBuiltins...)
	}
	return append(commands,
		Command{
			Syntax: "CRASH",
			Help:   "cut the power, then recover (needs --sim)",
			Effect: Restarts,
			Run:    r.crash,
		},
		Command{
			Syntax: "CRASH DURING command",
			Help:   "cut it while the command waits for its sync (needs --sim)",
			Effect: Restarts,
		},
		Command{
			Syntax: "CORRUPT [text [other]]",
			Help:   "close, damage stored bytes, and open again (needs --sim)",
			Effect: Restarts,
			Run:    r.corrupt,
		},
		Command{Syntax: "HELP", Help: "list the commands", Effect: Helps, Run: r.help},
		Command{Syntax: "EXIT", Help: "leave the shell", Effect: Exits},
	)
}

var transactionBuiltins = []Command{
	{
		Syntax: "PUT key = sum",
		Help:   "write a value worked out from what was read: PUT n = n + 1",
		Effect: WritesKey,
	},
	{
		Syntax: "REQUIRE condition",
		Help:   "roll back unless it holds: REQUIRE x + y >= 10",
		Effect: Requires,
	},
	{
		Syntax: "RETRY",
		Help:   "run the label's transaction again, if a conflict ended it",
		Effect: Retries,
	},
}

func (r *Runner) help(*Call) Result {
	var lines []string
	for _, command := range r.commands {
		lines = append(lines, fmt.Sprintf("%-25s %s", command.Syntax, command.Help))
	}

	lines = append(lines, "", `Quote what has spaces: PUT name "Ada L". State what you expect: GET a -> 1.`)
	if r.hasTransactions() {
		lines = append(lines, "A label puts a command in a transaction: T1: GET a")
	}
	return Draw(lines)
}
