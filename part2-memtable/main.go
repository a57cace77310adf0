// This program is the shell and the demos of part 2. Run it with --help.
package main

import (
	"example.com/terrace/part2-memtable/anomalies"
	"example.com/terrace/part2-memtable/commands"
	"example.com/terrace/shared/cli"
)

func main() {
	cli.Main(cli.Chapter{Part: commands.Part, Title: "the memtable", Open: commands.Open, Anomalies: anomalies.All})
}
