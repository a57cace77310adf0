// Course is the tool for reading and keeping the five chapters. Run it with --help.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/shell/args"
)

// A command is one thing that the tool does.
type command struct {
	name, arguments, help string
	run                   func(course chapters.Course, argv []string, out io.Writer) error
}

var commands = []command{
	{"list", "[PART]", "List the exercises.", list},
	{"start", "PART|ID DIR", `Write a part's exercises, or one such as 3.2, into DIR as a standalone Go
module. What is there already is never overwritten.`, start},
	{"check", "DIR", "Show which exercises in DIR are solved, and what is wrong with the next.", check},
	{"hint", "ID [N]", "Give an exercise's first hint, or its Nth.", hint},
	{"solution", "ID", "Give its solution, and the explanation.", solution},
	{"reset", "ID DIR", "Restore one starter. The attempt is kept in DIR/.attempts.", reset},
	{"grade", "[--json] [--on PART|ID] [--timeout 20s] DIR...", `Score each workspace, with our tests and not its own. This runs its code, and
is no sandbox. --json prints Gradescope's results.json. --on names the
exercises that count; without it, those that any of the workspaces has.`, grade},
	{"quiz", "PART [--seed N] [--answers]", "Print a worksheet, whose answers the engine works out.", quiz},
	{"diff", "PART [--stat] [--all]", `Show what a part adds to the one before it, in the lesson's order.
--stat lists the files only. --all includes tests and exhibits.`, diff},
	{"sync", "", `Copy each edited file to the later chapters that do not change it,
and name those that do.`, carry},
	{"verify", "[PART|ID]", "Prove that each exercise's starter fails and its solution passes.", verify},
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(argv []string, stdout, stderr io.Writer) int {
	name := strings.ToLower(args.At(argv, 0))
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	if i < 0 {
		err := flag.ErrHelp
		if !slices.Contains([]string{"", "help", "-h", "-help", "--help"}, name) {
			err = args.Mistake(fmt.Errorf("unknown command %q", argv[0]))
		}
		return args.Status(err, usage(commands), stdout, stderr)
	}
	course, err := chapters.Here()
	if err == nil {
		err = commands[i].run(course, argv[1:], stdout)
	}
	return args.Status(err, usage(commands[i:i+1]), stdout, stderr)
}

func usage(commands []command) string {
	var b strings.Builder
	b.WriteString("Usage: go run ./shared/course COMMAND\n")
	for _, c := range commands {
		fmt.Fprintf(&b, "\n  %s\n      %s\n", strings.TrimSpace(c.name+" "+c.arguments), strings.ReplaceAll(c.help, "\n", "\n      "))
	}
	return b.String()
}
