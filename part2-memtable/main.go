// This program is the shell and the demos of part 2. Run it with --help.
package main

import (
	"example.com/terrace/part2-memtable/anomalies"
	"example.com/terrace/part2-memtable/commands"
	"example.com/terrace/shared/shell/cli"
)

func main() {
	cli.Main(cli.Chapter{
		Title:     "the memtable",
		Part:      commands.Part,
		Open:      commands.Open,
		Crashes:   commands.Crashes,
		Anomalies: anomalies.All,
		Measure:   anomalies.Measure,
	})
}
