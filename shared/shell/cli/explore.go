package cli

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"sync/atomic"

	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/shell/args"
	"example.com/terrace/shared/shell/progress"
)

// explore runs many interleavings of a script's transactions.
func (c Chapter) explore(argv []string, std Streams) error {
	if !c.hasLab() {
		return errNoLab("explore")
	}
	flags := args.Flags()
	protocolName := flags.String("protocol", "", "")
	sample := flags.Int("sample", 0, "")
	seed := flags.Uint64("seed", 1, "")
	rest, err := args.Parse(flags, argv, 0, "the script")
	if err != nil {
		return err
	}
	protocols, err := c.protocols(*protocolName)
	if err != nil {
		return err
	}
	if *sample < 0 || *sample > isolation.MaxInterleavings {
		return args.Mistake(fmt.Errorf("--sample takes a number from 1 to %d", isolation.MaxInterleavings))
	}

	schedule, err := readSchedule(rest[0], std)
	if err != nil {
		return err
	}
	program, err := c.split(schedule, std.Out)
	if err != nil {
		return err
	}
	orders, err := chooseOrders(program, *sample, *seed, std.Out)
	if err != nil {
		return err
	}
	return c.printExplorations(protocols, program, orders, std)
}

// chooseOrders returns a sample of the interleavings, or all of them if sample
// is 0, and says how many there are.
func chooseOrders(program isolation.Program, sample int, seed uint64, out io.Writer) ([]isolation.Order, error) {
	count := program.Count()
	countText := new(big.Float).SetInt(count).Text('g', 9)
	tooMany := count.Cmp(big.NewInt(isolation.MaxInterleavings)) > 0

	switch {
	case sample > 0:
		fmt.Fprintf(out, "%d of %s interleavings, drawn with seed %d\n", sample, countText, seed)
		return program.Sample(sample, seed), nil
	case tooMany:
		return nil, fmt.Errorf("the script has %s interleavings, and explore runs up to %d; "+
			"shorten it, or try some at random with --sample 2000 --seed 1",
			countText, isolation.MaxInterleavings)
	default:
		fmt.Fprintf(out, "%s interleavings\n", countText)
		return program.All(), nil
	}
}

// printExplorations prints a row for each protocol, and then one run that went
// wrong. It takes that from the last protocol to fail: protocols come weakest
// first, and the strongest one to fail teaches the most.
func (c Chapter) printExplorations(
	protocols []isolation.Protocol, program isolation.Program, orders []isolation.Order, std Streams,
) error {
	const row = "%-19s %12v %8v %8v  %s\n"
	fmt.Fprintf(std.Out, row, "protocol", "serializable", "blocked", "aborted", "goes wrong by")

	var lastFailure isolation.Exploration
	lastToFail := ""
	for _, protocol := range protocols {
		var runs atomic.Int64
		stopProgress := progress.Show(std.Err, func() string {
			return fmt.Sprintf("%s: %d run", protocol.Name, runs.Load())
		})
		found, err := c.Lab.Explore(protocol, program, orders, func() { runs.Add(1) })
		stopProgress()
		if err != nil {
			return err
		}

		anomaly := cmp.Or(found.Verdict.Anomaly, "-")
		fmt.Fprintf(std.Out, row, protocol.Name, found.Serializable, found.Blocked, found.Aborted, anomaly)
		if found.Serializable < found.Runs {
			lastFailure = found
			lastToFail = protocol.Name
		}
	}

	if lastToFail != "" {
		fmt.Fprintf(std.Out, "\n# The shortest bad one under %s. ", lastToFail)
		fmt.Fprintf(std.Out, "Save it as FILE, and: run FILE --protocol %s\n", lastToFail)
		fmt.Fprintf(std.Out, "# %v\n%v", lastFailure.Verdict, lastFailure.Shortest)
	}
	return nil
}
