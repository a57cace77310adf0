// This program is the shell and the demos of part 3. Run it with --help.
package main

import (
	"example.com/terrace/part3-sstable-compaction/anomalies"
	"example.com/terrace/part3-sstable-compaction/commands"
	"example.com/terrace/shared/shell/cli"
)

func main() {
	cli.Main(cli.Chapter{
		Title:     "SSTables and compaction",
		Part:      commands.Part,
		Open:      commands.Open,
		Crashes:   commands.Crashes,
		Anomalies: anomalies.All,
		Measure:   anomalies.Measure,
	})
}
