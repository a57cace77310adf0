package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/shell/args"
)

const usageOfOptions = `Usage: go -C shared/lab/peerbench run . [OPTIONS]

Runs each engine in turn, in a process of its own, and checks every value read.
  --keys N         keys to store, which sizes the other workloads too (default 1000000)
  --rounds N       rounds to take the median of (default 7)
  --engines A,B    only these: Terrace, goleveldb, Pebble, Badger
  --workloads A,B  only these, from the list below
  --scale          instead, measure Terrace at ten times the keys, and large transactions (Linux)
  --dir DIR        where to put the temporary data (default: the system's folder for that)
  --docs DIR       also write the table into DIR/performance.md, and the chart beside it
  --profile DIR    write a CPU profile of Terrace's last round there, as WORKLOAD.prof

The start of a name selects all that share it, so "fill" means both fills.
A read workload also runs fill-random, which makes its data.
With go -C or make, a relative DIR starts from shared/lab/peerbench.

Workloads:
`

func usage() string {
	text := usageOfOptions
	for _, w := range allWorkloads {
		text += fmt.Sprintf("  %-28s %s\n", w.name, w.title)
	}
	return text
}

// options is what the command line asks for.
type options struct {
	keys      int
	rounds    int
	engines   []contender
	workloads []workload
	scale     bool
	dir       string
	docs      string
	profile   string
	child     string // set only in a child process, to the name of its job
}

func parseOptions(argv []string) (options, error) {
	var opts options
	flags := args.Flags()
	flags.IntVar(&opts.keys, "keys", 1_000_000, "")
	flags.IntVar(&opts.rounds, "rounds", 7, "")
	engineList := flags.String("engines", "", "")
	workloadList := flags.String("workloads", "", "")
	flags.BoolVar(&opts.scale, "scale", false, "")
	flags.StringVar(&opts.dir, "dir", "", "")
	flags.StringVar(&opts.docs, "docs", "", "")
	flags.StringVar(&opts.profile, "profile", "", "")
	flags.StringVar(&opts.child, "child", "", "")

	_, err := args.Parse(flags, argv, 0)
	if err != nil {
		return options{}, err
	}
	if opts.keys < 1000 || opts.rounds < 1 {
		return options{}, args.Mistake(errors.New("give at least 1000 keys and 1 round"))
	}
	if opts.scale && (*engineList != "" || *workloadList != "") {
		return options{}, args.Mistake(errors.New("--scale takes neither --engines nor --workloads"))
	}

	opts.engines, err = chooseEngines(*engineList)
	if err != nil {
		return options{}, args.Mistake(err)
	}
	opts.workloads, err = chooseWorkloads(*workloadList)
	if err != nil {
		return options{}, args.Mistake(err)
	}
	return opts, nil
}

// chooseEngines returns the engines in a list such as "Terrace,Pebble", in their
// usual order. An empty list means all of them.
func chooseEngines(list string) ([]contender, error) {
	if list == "" {
		return allEngines, nil
	}

	wanted := map[string]bool{}
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(allEngines, func(c contender) bool {
			return strings.EqualFold(c.name, name)
		})
		if i < 0 {
			return nil, fmt.Errorf("there is no engine %q", name)
		}
		wanted[allEngines[i].name] = true
	}

	var chosen []contender
	for _, c := range allEngines {
		if wanted[c.name] {
			chosen = append(chosen, c)
		}
	}
	return chosen, nil
}

// chooseWorkloads returns the workloads in a list such as "fill,queue", in their
// usual order. An empty list means all of them.
func chooseWorkloads(list string) ([]workload, error) {
	if list == "" {
		return allWorkloads, nil
	}

	wanted := map[string]bool{}
	for prefix := range strings.SplitSeq(list, ",") {
		matches := workloadsStartingWith(prefix)
		if prefix == "" || len(matches) == 0 {
			return nil, fmt.Errorf("there is no workload %q", prefix)
		}
		for _, w := range matches {
			wanted[w.name] = true
			if w.readsFill {
				wanted[randomFillName] = true
			}
		}
	}

	var chosen []workload
	for _, w := range allWorkloads {
		if wanted[w.name] {
			chosen = append(chosen, w)
		}
	}
	return chosen, nil
}

func workloadsStartingWith(prefix string) []workload {
	var matches []workload
	for _, w := range allWorkloads {
		if strings.HasPrefix(w.name, prefix) {
			matches = append(matches, w)
		}
	}
	return matches
}
