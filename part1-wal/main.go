// This program is the shell and the demos of part 1. Run it with --help.
package main

import (
	"example.com/terrace/part1-wal/anomalies"
	"example.com/terrace/part1-wal/commands"
	"example.com/terrace/shared/shell/cli"
)

func main() {
	cli.Main(cli.Chapter{
		Title:     "the write-ahead log",
		Part:      commands.Part,
		Open:      commands.Open,
		Crashes:   commands.Crashes,
		Anomalies: anomalies.All,
		Measure:   anomalies.Measure,
	})
}
