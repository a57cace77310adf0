package cli

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"example.com/terrace/shared/lab/crashlab"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/args"
	"example.com/terrace/shared/shell/progress"
)

func (c Chapter) crashtest(argv []string, std Streams) error {
	flags := args.Flags()
	long := flags.Bool("long", false, "")
	drop := flags.String("drop", "", "")
	replay := flags.String("replay", "", "")
	if _, err := args.Parse(flags, argv, 0); err != nil {
		return err
	}
	opts := crashlab.Options{MinStates: 10_000, SecondCuts: 8, Drop: strings.ToLower(*drop)}
	if *long {
		opts.MinStates = 1_000_000
		opts.SecondCuts = 100
	}
	if *replay != "" {
		only, err := crashlab.ParseCase(*replay)
		if err != nil {
			return args.Mistake(err)
		}
		opts.Only = &only
	}
	// The lab makes much garbage and keeps little, so collect it less often.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	stop := func() {}
	opts.Progress = func(counts func() crashlab.Counts) {
		stop = progress.Show(std.Err, func() string {
			return fmt.Sprintf("recovered %d of at least %d disk states", counts().States, opts.MinStates)
		})
	}
	counts, err := crashlab.Run(c.Crashes, opts)
	stop()

	failure, broken := errors.AsType[*crashlab.Failure](err)
	if err != nil && !broken {
		return err
	}
	fmt.Fprintf(std.Out, "%s, %s\n", shell.Count(counts.Workloads, "workload"), shell.Count(counts.Operations, "disk operation"))
	fmt.Fprintf(std.Out, "%9d power cuts, with more during each recovery\n", counts.Experiments[crashlab.PowerCuts])
	fmt.Fprintf(std.Out, "%9d failed operations\n", counts.Experiments[crashlab.Failures])
	fmt.Fprintf(std.Out, "%9d full disks\n", counts.Experiments[crashlab.FullDisk])
	fmt.Fprintf(std.Out, "%9d directories damaged after a clean Close\n", counts.Experiments[crashlab.Damage])
	fmt.Fprintf(std.Out, "%9d directories damaged after a crash\n", counts.Experiments[crashlab.DamageAfterCrash])
	fmt.Fprintf(std.Out, "%9d different disk states recovered and checked\n", counts.States)
	if !broken {
		fmt.Fprintln(std.Out, "Every promise held.")
		return nil
	}
	again := "go run . crashtest --replay " + failure.Case.String()
	if opts.Drop != "" {
		again += " --drop " + opts.Drop
	}
	fmt.Fprintf(std.Out, "\n%v\n\nTo run just this case, in the chapter's folder:\n  %s\n", failure, again)
	return fmt.Errorf("a promise was broken in %s", shell.Count(counts.Broken, "case"))
}
