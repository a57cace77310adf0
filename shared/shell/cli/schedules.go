package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"
	"sync/atomic"

	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/shell/args"
	"example.com/terrace/shared/shell/progress"
)

// protocols returns the named protocol, or all of them for no name.
func (c Chapter) protocols(name string) ([]isolation.Protocol, error) {
	if name == "" {
		return c.Lab.Protocols, nil
	}
	p, err := c.Lab.Find(name)
	if err != nil {
		return nil, args.Mistake(err)
	}
	return []isolation.Protocol{p}, nil
}

// readSchedule reads the script at path, and says if a transaction in it never ends.
func readSchedule(path string, std Streams) (s isolation.Schedule, err error) {
	err = withScript(path, std, func(name string, text io.Reader) error {
		s, err = isolation.Read(name, text)
		return err
	})
	if err != nil {
		return s, err
	}
	program := isolation.Split(s)
	if len(program.Clients) == 0 {
		return s, fmt.Errorf("%s has no transactions; give each one's commands a label, as in T1: GET a", s.Name)
	}
	for _, label := range program.Unfinished() {
		fmt.Fprintf(std.Out, "Note: %s does not end with COMMIT, so it is rolled back.\n", label)
	}
	return s, nil
}

func drawOutcome(out io.Writer, p isolation.Protocol, o isolation.Outcome) {
	fmt.Fprintln(out, "Under", p.Summary)
	for _, line := range o.Timeline.Draw() {
		fmt.Fprintln(out, "  "+line)
	}
	fmt.Fprintf(out, "  Verdict: %s\n", strings.NewReplacer(": ", ":\n    ", "; ", ";\n    ").Replace(o.Verdict.String()))
}

// runSchedule is the run command.
func (c Chapter) runSchedule(argv []string, std Streams) error {
	flags := args.Flags()
	name := flags.String("protocol", "", "")
	rest, err := args.Parse(flags, argv, 0, "the script")
	if err != nil {
		return err
	}
	protocols, err := c.protocols(*name)
	if err != nil {
		return err
	}
	s, err := readSchedule(rest[0], std)
	if err != nil {
		return err
	}
	for _, p := range protocols {
		o, err := c.Lab.Run(p, s)
		switch {
		case err != nil:
			return err
		case *name != "":
			drawOutcome(std.Out, p, o)
			return nil
		}
		fmt.Fprintf(std.Out, "%-19s %v\n", p.Name, o.Verdict)
	}
	fmt.Fprintln(std.Out, "Add --protocol NAME to see one as a timeline.")
	return nil
}

func (c Chapter) explore(argv []string, std Streams) error {
	flags := args.Flags()
	name := flags.String("protocol", "", "")
	sample := flags.Int("sample", 0, "")
	seed := flags.Uint64("seed", 1, "")
	rest, err := args.Parse(flags, argv, 0, "the script")
	if err != nil {
		return err
	}
	protocols, err := c.protocols(*name)
	if err != nil {
		return err
	}
	if *sample < 0 || *sample > isolation.MaxInterleavings {
		return args.Mistake(fmt.Errorf("--sample takes a number from 1 to %d", isolation.MaxInterleavings))
	}
	s, err := readSchedule(rest[0], std)
	if err != nil {
		return err
	}
	program := isolation.Split(s)
	orders := program.All()
	count := new(big.Float).SetInt(program.Count()).Text('g', 9)
	switch {
	case *sample > 0:
		orders = program.Sample(*sample, *seed)
		fmt.Fprintf(std.Out, "%d of %s interleavings, drawn with seed %d\n", *sample, count, *seed)
	case program.Count().Cmp(big.NewInt(isolation.MaxInterleavings)) > 0:
		return errors.New("the script has " + count + " interleavings, and explore runs up to " + fmt.Sprint(isolation.MaxInterleavings) +
			"; shorten it, or try some at random with --sample 2000 --seed 1")
	default:
		fmt.Fprintf(std.Out, "%s interleavings\n", count)
	}

	fmt.Fprintf(std.Out, "%-19s %12s %8s %8s  %s\n", "protocol", "serializable", "blocked", "aborted", "goes wrong by")
	var worst isolation.Exploration
	var under string
	for _, p := range protocols {
		var done atomic.Int64
		stop := progress.Show(std.Err, func() string { return fmt.Sprintf("%s: %d run", p.Name, done.Load()) })
		e, err := c.Lab.Explore(p, program, orders, func() { done.Add(1) })
		stop()
		if err != nil {
			return err
		}
		fmt.Fprintf(std.Out, "%-19s %12d %8d %8d  %s\n", p.Name, e.Serializable, e.Blocked, e.Aborted, cmp.Or(e.Verdict.Anomaly, "-"))
		if e.Serializable < e.Runs {
			worst = e
			under = p.Name // protocols come weakest first, and the strongest to fail is the most telling
		}
	}
	if under != "" {
		fmt.Fprintf(std.Out, "\n# The shortest bad one under %s. Save it as FILE, and: run FILE --protocol %[1]s\n# %v\n%v", under, worst.Verdict, worst.Shortest)
	}
	return nil
}
