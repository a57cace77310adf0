package commands

import (
	"fmt"

	"example.com/terrace/shared/shell"
)

func (s *Session) stats(*shell.Call) shell.Result {
	space, err := s.DB.SpaceAmplification()
	if err != nil {
		return shell.Done(err)
	}
	st := s.DB.Stats()
	lines := []string{"memtable      " + shell.Bytes(st.MemtableBytes)}
	for level, l := range st.Levels {
		if l.Tables > 0 {
			lines = append(lines, fmt.Sprintf("L%d            %s in %s", level, shell.Bytes(l.Bytes), shell.Count(l.Tables, "table")))
		}
	}
	if st.Snapshots > 0 {
		lines = append(lines, fmt.Sprintf("snapshots     %d; the oldest is %s behind", st.Snapshots, shell.Count(st.SnapshotAge, "write")))
	}
	if st.Iterators > 0 {
		lines = append(lines, fmt.Sprintf("iterators     %d, pinning %s of old memtables and %s of old tables",
			st.Iterators, shell.Bytes(st.PinnedMemtableBytes), shell.Bytes(st.PinnedTableBytes)))
	}
	lines = append(lines,
		fmt.Sprintf("flushes       %d", st.Flushes),
		fmt.Sprintf("compactions   %d", st.Compactions),
		"amplification since opening",
		fmt.Sprintf("  read  %5.2f  %s searched for %s; filters spared %d more",
			st.ReadAmplification(), shell.Count(st.BlocksSearched, "block"), shell.Count(st.Gets, "GET"), st.FilterSkips),
		fmt.Sprintf("  write %5.2f  %s to logs and %s to tables, for %s of keys and values",
			st.WriteAmplification(), shell.Bytes(st.LogBytes), shell.Bytes(st.TableBytes), shell.Bytes(st.UserBytes)),
		fmt.Sprintf("  space %5.2f  all entries in tables, against those that hold a present value", space),
	)
	return shell.Draw(lines)
}
