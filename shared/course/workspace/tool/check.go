package tool

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/shell/args"
	"example.com/terrace/shared/shell/progress"
)

func timeoutFlag(flags *flag.FlagSet) *time.Duration {
	return flags.Duration("timeout", time.Minute, "")
}

func runCheck(dir string, argv []string, out io.Writer) error {
	flags := args.Flags()
	watch := flags.Bool("watch", false, "")
	timeout := timeoutFlag(flags)
	if _, err := args.Parse(flags, argv, 0); err != nil {
		return err
	}

	if *watch {
		return keepChecking(dir, *timeout, out)
	}
	w, err := workspace.Open(dir)
	if err != nil {
		return err
	}
	return checkAndAdvise(w, *timeout, out)
}

// checkAndAdvise runs the tests and, if they pass, says what to do next.
func checkAndAdvise(w *workspace.Workspace, timeout time.Duration, out io.Writer) error {
	if err := check(w, timeout, out); err != nil {
		return err
	}
	if w.IsAtTheEnd() {
		fmt.Fprint(out, "\n"+theEnd)
	} else {
		fmt.Fprintln(out, "\nTo go on: go tool course next")
	}
	return nil
}

// check runs the tests and reports on them. If one fails, it returns ErrFailed.
func check(w *workspace.Workspace, timeout time.Duration, out io.Writer) error {
	if timeout <= 0 {
		return args.Mistake(errors.New("--timeout must be more than 0"))
	}

	// On a terminal, one line says what is going on.
	var doing atomic.Pointer[string]
	doing.Store(new(string))
	start := time.Now()
	status := func() string {
		return fmt.Sprintf("%.0fs  %s", time.Since(start).Seconds(), *doing.Load())
	}
	stopStatus := progress.Show(out, status)

	checker := workspace.Checker{Timeout: timeout}
	checker.Status = func(text string) {
		doing.Store(&text)
	}
	checker.Halfway = func(report workspace.Report) {
		stopStatus()
		printOwnTests(out, report)
		stopStatus = progress.Show(out, status)
	}
	report, err := checker.Check(w)
	stopStatus()
	if err != nil {
		return err
	}

	printVerdict(out, report)
	if report.FirstFailure() != nil {
		return ErrFailed
	}
	return nil
}

// keepChecking checks again whenever the code changes, until the program is stopped.
func keepChecking(dir string, timeout time.Duration, out io.Writer) error {
	for {
		// The step may have changed since the last time, in another terminal.
		w, err := workspace.Open(dir)
		if err != nil {
			return err
		}
		checked, err := w.ReadCode()
		if err != nil {
			return err
		}
		err = checkAndAdvise(w, timeout, out)
		if err != nil && !errors.Is(err, ErrFailed) {
			return err
		}

		fmt.Fprintln(out, "\nWaiting for you to save a file. Ctrl-C stops this.")
		for range time.Tick(300 * time.Millisecond) {
			// A file may be missing for a moment while an editor saves it.
			code, err := w.ReadCode()
			if err == nil && len(checked.ChangesTo(code)) > 0 {
				break
			}
		}
		fmt.Fprintf(out, "\n---- %s ----\n\n", time.Now().Format(time.TimeOnly))
	}
}
