// Course is the tool for reading and keeping the five chapters. Run it with --help.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/shell/args"
)

// A command is one thing that the tool does.
type command struct {
	name      string
	arguments string
	help      string
	run       func(course chapters.Course, argv []string, out io.Writer) error
}

var commands = []command{
	{
		name:      "list",
		arguments: "[PART]",
		help:      "List the exercises.",
		run:       runList,
	},
	{
		name:      "start",
		arguments: "PART|ID DIR",
		help: "Write a part's exercises, or one such as 3.2, into DIR as a standalone Go\n" +
			"module. What is there already is never overwritten.",
		run: runStart,
	},
	{
		name:      "check",
		arguments: "DIR",
		help:      "Show which exercises in DIR are solved, and what is wrong with the next.",
		run:       runCheck,
	},
	{
		name:      "hint",
		arguments: "ID [N]",
		help:      "Give an exercise's first hint, or its Nth.",
		run:       runHint,
	},
	{
		name:      "solution",
		arguments: "ID",
		help:      "Give its solution, and the explanation.",
		run:       runSolution,
	},
	{
		name:      "reset",
		arguments: "ID DIR",
		help:      "Restore one starter. The attempt is kept in DIR/.attempts.",
		run:       runReset,
	},
	{
		name:      "grade",
		arguments: "[--json] [--on PART|ID] [--timeout 20s] DIR...",
		help: "Score each workspace, with our tests and not its own. This runs its code, and\n" +
			"is no sandbox. --json prints Gradescope's results.json. --on names the\n" +
			"exercises that count; without it, those that any of the workspaces has.",
		run: runGrade,
	},
	{
		name:      "quiz",
		arguments: "PART [--seed N] [--answers]",
		help:      "Print a worksheet, whose answers the engine works out.",
		run:       runQuiz,
	},
	{
		name:      "diff",
		arguments: "PART [--stat] [--all]",
		help: "Show what a part adds to the one before it, in the lesson's order.\n" +
			"--stat lists the files only. --all includes tests and exhibits.",
		run: runDiff,
	},
	{
		name: "sync",
		help: "Copy each edited file to the later chapters that do not change it,\n" +
			"and name those that do.",
		run: runSync,
	},
	{
		name:      "verify",
		arguments: "[PART|ID]",
		help:      "Prove that each exercise's starter fails and its solution passes.",
		run:       runVerify,
	},
	{
		name:      "mutate",
		arguments: "STEP",
		help:      "List the small changes to our solution that the step's tests do not notice.",
		run:       runMutate,
	},
}

func main() {
	status := run(os.Args[1:], os.Stdout, os.Stderr)
	os.Exit(status)
}

// run carries out a command line, and returns the exit status.
func run(argv []string, stdout, stderr io.Writer) int {
	cmd, err := findCommand(args.At(argv, 0))
	if err != nil {
		return args.Status(err, usage(commands...), stdout, stderr)
	}

	course, err := chapters.Here()
	if err == nil {
		err = cmd.run(course, argv[1:], stdout)
	}
	return args.Status(err, usage(cmd), stdout, stderr)
}

// findCommand returns the command that a word names. If the word asks for help,
// the error is flag.ErrHelp.
func findCommand(word string) (command, error) {
	name := strings.ToLower(word)
	switch name {
	case "", "help", "-h", "-help", "--help":
		return command{}, flag.ErrHelp
	}

	for _, cmd := range commands {
		if cmd.name == name {
			return cmd, nil
		}
	}
	return command{}, args.Mistake(fmt.Errorf("unknown command %q", word))
}

func usage(shown ...command) string {
	var text strings.Builder
	text.WriteString("Usage: go run ./shared/course COMMAND\n")
	for _, cmd := range shown {
		synopsis := strings.TrimSpace(cmd.name + " " + cmd.arguments)
		fmt.Fprintf(&text, "\n  %s\n", synopsis)
		for line := range strings.SplitSeq(cmd.help, "\n") {
			fmt.Fprintf(&text, "      %s\n", line)
		}
	}
	return text.String()
}
