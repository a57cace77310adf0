// This program is the shell and the demos of part 1. Run it with --help.
package main

import (
	"example.com/terrace/part1-wal/anomalies"
	"example.com/terrace/part1-wal/commands"
	"example.com/terrace/shared/cli"
)

func main() {
	cli.Main(cli.Chapter{Part: commands.Part, Title: "the write-ahead log", Open: commands.Open, Anomalies: anomalies.All})
}
