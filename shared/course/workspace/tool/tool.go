// Package tool is the commands that a learner types in their workspace, and
// what those print.
package tool

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/shell/args"
)

const usage = `Usage: go tool course COMMAND

  check [--watch] [--timeout 1m]
      Run the tests of this step and then of all before it, and show the first
      promise that is broken. --watch does so again whenever you save a file.
      --timeout is how long one test may take.

  hint
      Give the next hint for this step.

  next
      Open the next step, once check passes. Your code comes along.

  serve [--port N]
      Open the playground on your own engine, in a browser.

  update
      Tell how to bring this workspace to another version of the course.

The briefs are in steps/, and "go run ." runs your engine.
`

// ErrFailed means that a test failed, and that the command has already said so.
var ErrFailed = errors.New("a test failed")

// Main carries out a command line in the working directory, and returns the exit status.
func Main(argv []string, stdout, stderr io.Writer) int {
	err := Run(".", argv, stdout)
	if errors.Is(err, ErrFailed) {
		return 1
	}
	return args.Status(err, usage, stdout, stderr)
}

// Run carries out a command line in the workspace that holds dir.
func Run(dir string, argv []string, out io.Writer) error {
	word := args.At(argv, 0)
	switch strings.ToLower(word) {
	case "", "help", "-h", "-help", "--help":
		return flag.ErrHelp
	case "check":
		return runCheck(dir, argv[1:], out)
	case "hint":
		return runHint(dir, argv[1:], out)
	case "next":
		return runNext(dir, argv[1:], out)
	case "serve":
		return runServe(dir, argv[1:], out)
	case "update":
		return explainUpdate(dir)
	case "skip", "diff":
		const advice = "a workspace holds no answers; in a checkout of the course, see go run ./shared/course %s --help"
		return fmt.Errorf(advice, strings.ToLower(word))
	default:
		return args.Mistake(fmt.Errorf("unknown command %q", word))
	}
}

func runHint(dir string, argv []string, out io.Writer) error {
	if _, err := args.Parse(args.Flags(), argv, 0); err != nil {
		return err
	}
	w, err := workspace.Open(dir)
	if err != nil {
		return err
	}
	number, hint, err := w.NextHint()
	if err != nil {
		return err
	}

	last := len(w.Step().Hints)
	fmt.Fprintf(out, "Step %s, hint %d of %d:\n\n%s\n\n", w.Step().ID, number, last, hint)
	if number < last {
		fmt.Fprintln(out, "For another: go tool course hint")
		return nil
	}
	fmt.Fprintln(out, "That was the last. To take our code for this step, and keep your attempt, run this in a checkout of the course:")
	fmt.Fprintf(out, "  go run ./shared/course skip %s\n", Quoted(w.Dir))
	return nil
}
