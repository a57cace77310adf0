package cli

import (
	"fmt"
	"strings"

	"example.com/terrace/shared/lab/crashlab"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
)

const shellUsage = `  go run . [--dir DIR] [--read-only] [--sim] [--svg DIR] [SCRIPT]
      The shell: a prompt, a script, or standard input. HELP lists its commands.
      --dir DIR     keep the data in DIR (default %s)
      --read-only   write nothing to DIR, which may be damaged, or on a full disk
      --sim         use a simulated disk, which can lose power and keeps nothing
      --svg DIR     also save each picture in DIR
`

const crashtestUsage = `  go run . crashtest [--long] [--drop CALL] [--replay CASE]
      Cut the power at every step of a workload, and check what survives.
      --long          go on to a million disk states, which takes minutes
      --drop CALL     make the disk ignore one kind of call, and see what is lost: %s
      --replay CASE   run one case again, as named by a failure
`

const labUsage = `  go run . run SCRIPT [--protocol NAME] [--svg DIR]
      Run a script under each protocol, and say whether it was serializable.
      SCRIPT is a file, - for standard input, or a schedule as a class writes
      it: "r1(x) w2(x) c1 a2". A schedule also gets its precedence graph, and
      whether it is conflict-serializable, recoverable, cascadeless and strict.
      --svg DIR         save each graph in DIR, and the timeline of --protocol
      --protocol NAME   draw one run as a timeline and a graph. The names are:
      %s
  go run . explore SCRIPT [--protocol NAME] [--svg DIR] [--sample N [--seed N]]
      Run every interleaving of the transactions, up to %d, or a sample.
  go run . matrix [ANOMALY [PROTOCOL]]
      Run each anomaly under each protocol, or draw one's timeline and graph.
`

const lessonUsage = `  go run . measure [--exact] [--svg DIR]
      Measure the problem that this chapter ends on.
      --exact     leave out what is timed
      --svg DIR   also save the chart in DIR, in part 3
  go run . quiz [--seed N] [--answers]
      Print a practice sheet.
  go run . demo [NAME] [--all] [--step] [--svg DIR]
      Show an anomaly happening, then prevented. With no NAME, list them.
      --all       show every one, as happens anyway if the output is piped
      --step      hide each answer until a key is pressed; q leaves
      --svg DIR   also save each run in DIR, as a timeline
      The names are: %s
`

// usage is what --help prints.
func (c Chapter) usage() string {
	const nextLine = "\n      "
	var text strings.Builder
	fmt.Fprintf(&text, "Terrace, part %d: %s\n\n", c.Part, c.Title)
	fmt.Fprintln(&text, "Usage, in the folder that has main.go:")
	fmt.Fprintf(&text, shellUsage, c.defaultDir())
	fmt.Fprintf(&text, crashtestUsage, strings.Join(crashlab.Sabotages(), ", "))
	if c.hasLab() {
		fmt.Fprintf(&text, labUsage, strings.Join(c.Lab.Names(), nextLine), isolation.MaxInterleavings)
	}
	fmt.Fprintf(&text, lessonUsage, strings.Join(demo.Names(c.Anomalies), ", "))
	return text.String()
}
