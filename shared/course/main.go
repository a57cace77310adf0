// Course is the tool for reading and keeping the five chapters. Run it with --help.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/terrace/shared/args"
	"example.com/terrace/shared/chapters"
)

// A command is one thing that the tool does.
type command struct {
	name, arguments, help string
	run                   func(course chapters.Course, argv []string, out io.Writer) error
}

var commands = []command{
	{"diff", "PART [--stat] [--all]", `Show what a part adds to the one before it, in the lesson's order.
--stat lists the files only. --all includes tests and exhibits.`, diff},
	{"sync", "", `Copy each edited file to the later chapters that do not change it,
and name those that do.`, carry},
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
