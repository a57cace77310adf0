// Package cli is the command line that every chapter's main.go starts.
package cli

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/terrace/shared/lab/crashlab"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/lab/measure"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/args"
)

// Chapter is what sets one chapter's command line apart.
type Chapter struct {
	Part      int
	Title     string
	Open      shell.Opener
	Anomalies []demo.Anomaly
	Crashes   crashlab.Subject
	Measure   measure.Plan
	Lab       isolation.Lab // from part 4 on
}

// Streams are a program's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Main runs the chapter's command line and exits.
func Main(c Chapter) {
	os.Exit(c.Run(os.Args[1:], Streams{os.Stdin, os.Stdout, os.Stderr}))
}

// Run runs the command line and returns the exit status.
func (c Chapter) Run(argv []string, std Streams) int {
	return args.Status(c.run(argv, std), c.usage(), std.Out, std.Err)
}

func (c Chapter) run(argv []string, std Streams) error {
	command := strings.ToLower(args.At(argv, 0))
	if lab, ok := map[string]func([]string, Streams) error{"run": c.runSchedule, "matrix": c.matrix, "explore": c.explore}[command]; ok {
		if c.Lab.Protocols == nil {
			return fmt.Errorf("%s is about transactions, which come in part 4; run that part", command)
		}
		return lab(argv[1:], std)
	}
	switch command {
	case "help":
		return flag.ErrHelp
	case "demo":
		return c.demo(argv[1:], std)
	case "crashtest":
		return c.crashtest(argv[1:], std)
	case "measure":
		return c.measure(argv[1:], std)
	case "quiz":
		return c.quiz(argv[1:], std)
	default:
		return c.shell(argv, std)
	}
}

func (c Chapter) demo(argv []string, std Streams) error {
	rest, err := args.Parse(args.Flags(), argv, 1)
	if err != nil {
		return err
	}
	return demo.Show(std.Out, c.Part, c.Anomalies, args.At(rest, 0))
}

func (c Chapter) labUsage() string {
	if c.Lab.Protocols == nil {
		return ""
	}
	return fmt.Sprintf(`  go run . run SCRIPT [--protocol NAME]
      Run a script under each protocol, or one, and say whether it was serializable:
      %s
  go run . explore SCRIPT [--protocol NAME] [--sample N [--seed N]]
      Run every interleaving of the script's transactions, up to %d, or a sample.
  go run . matrix [ANOMALY [PROTOCOL]]
      Run each anomaly under each protocol, or draw one as a timeline.
`, strings.Join(c.Lab.Names(), "\n      "), isolation.MaxInterleavings)
}

func (c Chapter) usage() string {
	return fmt.Sprintf(`Terrace, part %d: %s

Usage, inside the chapter's folder:
  go run . [--dir DIR] [--read-only] [--sim] [SCRIPT]
      The shell: a prompt, a script, or standard input. HELP lists its commands.
      --dir DIR     keep the data in DIR (default %s)
      --read-only   write nothing to DIR, so that it may be on a full or read-only disk
      --sim         use a simulated disk, which allows CRASH and CORRUPT and keeps nothing
  go run . crashtest [--long] [--drop CALL] [--replay CASE]
      Cut the power at every step of a workload, and check what survives.
      --long          go on to a million disk states, which takes minutes
      --drop CALL     make the disk ignore one kind of call, and see what is lost:
                      %s
      --replay CASE   run one case again, as named by a failure
%s  go run . measure [--exact]
      Measure the problem that this chapter ends on. --exact leaves out what is timed.
  go run . quiz [--seed N] [--answers]
      Print a worksheet.
  go run . demo [NAME]
      Each anomaly happening, then prevented. The names are:
      %s
`, c.Part, c.Title, c.defaultDir(), strings.Join(crashlab.Sabotages(), ", "), c.labUsage(), strings.Join(demo.Names(c.Anomalies), "\n      "))
}
