package commands

func init() {
	registerStructure(structure{
		syntax:   "INSPECT COMPACTION [n]",
		help:     "the last compaction, and why it took those tables",
		details:  "It draws the levels before and after. With n, it goes back: 2 is the last but one.",
		inMemory: (*Session).inspectCompaction,
	})
}
