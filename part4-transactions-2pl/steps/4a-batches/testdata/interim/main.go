// This program is the shell and the demos of part 4. Run it with --help.
package main

import (
	"example.com/terrace/part4-transactions-2pl/anomalies"
	"example.com/terrace/part4-transactions-2pl/commands"
	"example.com/terrace/shared/shell/cli"
)

func main() {
	cli.Main(cli.Chapter{
		Title:     "transactions and two-phase locking",
		Part:      commands.Part,
		Open:      commands.Open,
		Crashes:   commands.Crashes,
		Anomalies: anomalies.All,
		Measure:   anomalies.Measure,
	})
}
