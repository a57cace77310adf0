package commands

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/view"
)

func init() {
	registerStructure(structure{
		syntax:   "INSPECT COMPACTION [n]",
		help:     "the last compaction, and why it took those tables",
		details:  "It draws the levels before and after. With n, it goes back: 2 is the last but one.",
		inMemory: (*Session).inspectCompaction,
	})
}

func (s *Session) inspectCompaction(call *shell.Call) ([]view.View, error) {
	compactions := s.work.compactions
	if len(compactions) == 0 {
		return nil, errors.New("there has been no compaction since the database was opened; try COMPACT")
	}
	n, err := shell.ParseCount(cmp.Or(string(call.Arg(0)), "1"), 1, len(compactions))
	if err != nil {
		return nil, fmt.Errorf("n counts back from the last compaction: %w", err)
	}
	return []view.View{s.viewOfWork(compactions[n-1])}, nil
}
