package cli

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"example.com/terrace/shared/draw"
	"example.com/terrace/shared/lab/crashlab"
	"example.com/terrace/shared/shell/args"
	"example.com/terrace/shared/shell/progress"
)

func (c Chapter) crashtest(argv []string, std Streams) error {
	opts, err := crashtestOptions(argv)
	if err != nil {
		return err
	}

	counts, err := c.runCrashLab(opts, std)
	failure, promiseBroken := errors.AsType[*crashlab.Failure](err)
	if err != nil && !promiseBroken {
		return err
	}

	width := widthOf(std.Out)
	fmt.Fprint(std.Out, fold(describeCounts(counts), width))
	if !promiseBroken {
		fmt.Fprintln(std.Out, "Every promise held.")
		return nil
	}

	replay := "go run . crashtest --replay " + failure.Case.String()
	if opts.Drop != "" {
		replay += " --drop " + opts.Drop
	}
	fmt.Fprintf(std.Out, "\n%v\n\n", fold(failure.Error(), width))
	fmt.Fprintln(std.Out, fold("To run just this case, in the folder that has main.go:", width))
	fmt.Fprintln(std.Out, "  "+replay) // It stays in one piece, so that it can be pasted.
	return fmt.Errorf("a promise was broken in %s", draw.Count(counts.Broken, "case"))
}

func crashtestOptions(argv []string) (crashlab.Options, error) {
	flags := args.Flags()
	long := flags.Bool("long", false, "")
	drop := flags.String("drop", "", "")
	replay := flags.String("replay", "", "")
	if _, err := args.Parse(flags, argv, 0); err != nil {
		return crashlab.Options{}, err
	}

	opts := crashlab.Options{MinStates: 10_000, SecondCuts: 8, Drop: strings.ToLower(*drop)}
	if *long {
		opts.MinStates = 1_000_000
		opts.SecondCuts = 100
	}
	if *replay != "" {
		only, err := crashlab.ParseCase(*replay)
		if err != nil {
			return crashlab.Options{}, args.Mistake(err)
		}
		opts.Only = &only
	}
	return opts, nil
}

// runCrashLab runs the lab, and shows its progress meanwhile.
func (c Chapter) runCrashLab(opts crashlab.Options, std Streams) (crashlab.Counts, error) {
	// The lab makes much garbage and keeps little, so we collect it less often.
	usualPercent := debug.SetGCPercent(800)
	defer debug.SetGCPercent(usualPercent)

	stopProgress := func() {}
	opts.Progress = func(counts func() crashlab.Counts) {
		stopProgress = progress.Show(std.Err, func() string {
			return fmt.Sprintf("recovered %d of at least %d disk states", counts().States, opts.MinStates)
		})
	}
	counts, err := crashlab.Run(c.Crashes, opts)
	stopProgress()
	return counts, err
}

func describeCounts(counts crashlab.Counts) string {
	out := new(strings.Builder)
	workloads := draw.Count(counts.Workloads, "workload")
	operations := draw.Count(counts.Operations, "disk operation")
	fmt.Fprintf(out, "%s, %s\n", workloads, operations)

	done := counts.Experiments
	fmt.Fprintf(out, "%9d power cuts, with more during each recovery\n", done[crashlab.PowerCuts])
	fmt.Fprintf(out, "%9d failed operations\n", done[crashlab.Failures])
	fmt.Fprintf(out, "%9d full disks\n", done[crashlab.FullDisk])
	fmt.Fprintf(out, "%9d directories damaged after a clean Close\n", done[crashlab.Damage])
	fmt.Fprintf(out, "%9d directories damaged after a crash\n", done[crashlab.DamageAfterCrash])
	fmt.Fprintf(out, "%9d different disk states recovered and checked\n", counts.States)
	return out.String()
}
