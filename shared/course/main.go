// Course is the tool for building, reading and keeping the five chapters. Run it with --help.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/tool"
	"example.com/terrace/shared/shell/args"
)

// A command is one thing that the tool does.
type command struct {
	name      string
	arguments string
	help      string
	run       func(course chapters.Course, argv []string, out io.Writer) error

	// needsCheckout is set if the command changes the course itself.
	needsCheckout bool
}

var commands = []command{
	{
		name:      "serve",
		arguments: "[--port N]",
		help:      "Build the course as a web site, and serve it to this machine.",
		run:       runServe,
	},
	{
		name:      "site",
		arguments: "DIR",
		help:      "Write that site into DIR as static files, for any host.",
		run:       runSite,
	},
	{
		name:      "list",
		arguments: "[PART]",
		help:      "List the steps and the exercises.",
		run:       runList,
	},
	{
		name:      "build",
		arguments: "DIR [STEP]",
		help: "Make a workspace in which to build the engine yourself, at step 1a, or at a\n" +
			"later one such as 3c with our code for the steps before. In the workspace,\n" +
			"\"go tool course\" has the commands check, hint and next.",
		run: runBuild,
	},
	{
		name:      "skip",
		arguments: "DIR",
		help:      "Put our code for the current step into a workspace. The attempt is kept.",
		run:       runSkip,
	},
	{
		name:      "start",
		arguments: "PART|ID DIR",
		help: "Write a part's exercises, or one such as 3.3, into DIR as a standalone Go\n" +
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
		arguments: "[--on LIST]... [--out DIR] [OPTION]... SUBMISSION...",
		help: "Give marks to folders and zip files, with our tests and not their own. This runs\n" +
			"their code, and is no sandbox.\n" +
			"  --on LIST         what counts, and for how many points: \"3a-3f=2,3.4\"\n" +
			"  --extra LIST      what counts as extra credit\n" +
			"  --out DIR         write a gradebook and each student's feedback there\n" +
			"  --tests DIR       add private tests, such as DIR/3a/engine/block/x_test.go\n" +
			"  --all-or-nothing  give no partial credit\n" +
			"  --timeout 20s     the processor time that one test may take\n" +
			"  --json            print Gradescope's results.json",
		run: runGrade,
	},
	{
		name:      "autograder",
		arguments: "--on LIST [OPTION]... FILE.zip",
		help: "Write an autograder for Gradescope. It takes --on, --extra, --tests,\n" +
			"--all-or-nothing and --timeout, as grade does. The timeout is 5s by default.",
		run: runAutograder,
	},
	{
		name:      "update",
		arguments: "DIR",
		help: "Bring a workspace, of steps or of exercises, to this version of the course.\n" +
			"Your work is kept, and so is a copy of each file that changes.",
		run: runUpdate,
	},
	{
		name:      "version",
		arguments: "[DIR]",
		help:      "Print the course's version, and that of the workspace in DIR.",
		run:       runVersion,
	},
	{
		name:      "quiz",
		arguments: "PART [--seed N] [--answers] [--out FILE] | PART --class N [--seed N] --out DIR",
		help: "Print a practice sheet, which shows its seed, or save it in FILE: as a page to\n" +
			"print if FILE ends in .html, and otherwise as Markdown. --class writes up to 500\n" +
			"numbered sheets for marks into DIR/sheets.html, and their answers and secret\n" +
			"seed into DIR/key.html.",
		run: runQuiz,
	},
	{
		name:      "diff",
		arguments: "STEP|PART [--stat] [--all]",
		help: "Show what a step such as 3c changes, or what a part adds to the one before it.\n" +
			"--stat lists the files only. --all includes tests and exhibits.",
		run: runDiff,
	},
	{
		name: "sync",
		help: "Copy each edited file to the later chapters that do not change it,\n" +
			"and name those that do.",
		run:           runSync,
		needsCheckout: true,
	},
	{
		name:      "verify",
		arguments: "[PART|STEP|ID] [--quick] [--mistakes] [--match WORD] [--keep DIR]",
		help: "Prove that each starter fails, that each solution passes, and that each known\n" +
			"mistake is caught. For steps, --quick leaves wrong code out, --mistakes tries\n" +
			"only that, and --match only the mistakes with WORD in their title. --keep writes\n" +
			"a step's starter and solution to DIR, and proves nothing.",
		run: runVerify,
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
	if isForAWorkspace(argv) {
		return tool.Main(argv, stdout, stderr)
	}

	cmd, err := findCommand(args.At(argv, 0))
	if err != nil {
		return args.Status(err, usage(commands...), stdout, stderr)
	}

	err = withCourse(cmd.needsCheckout, func(course chapters.Course) error {
		return cmd.run(course, argv[1:], stdout)
	})
	if errors.Is(err, tool.ErrFailed) {
		return 1
	}
	return args.Status(err, usage(cmd), stdout, stderr)
}

// isForAWorkspace reports whether a command line is one that "go tool course"
// takes, and was typed in a workspace of the build track.
func isForAWorkspace(argv []string) bool {
	name := strings.ToLower(args.At(argv, 0))
	if !slices.Contains([]string{"check", "hint", "next", "serve"}, name) {
		return false
	}
	namesSomething := len(argv) > 1 && !strings.HasPrefix(argv[1], "-")
	_, err := workspace.Find(".")
	return name == "next" || (err == nil && !namesSomething)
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
