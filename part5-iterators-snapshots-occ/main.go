// This program is the shell and the demos of part 5. Run it with --help.
package main

import (
	"example.com/terrace/part5-iterators-snapshots-occ/anomalies"
	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/shared/shell/cli"
)

func main() {
	cli.Main(cli.Chapter{
		Title:     "iterators, snapshots and optimistic transactions",
		Part:      commands.Part,
		Open:      commands.Open,
		Crashes:   commands.Crashes,
		Anomalies: anomalies.All,
		Measure:   anomalies.Measure,
		Lab:       anomalies.Lab,
	})
}
