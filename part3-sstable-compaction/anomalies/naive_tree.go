package anomalies

import (
	"maps"
	"slices"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// A naiveTree is an LSM tree with the disk left out. It has no Bloom filters,
// and its merge knows nothing of the tables below. Its switches make it worse still.
type naiveTree struct {
	noTombstones bool // a delete only takes the key out of the memtable
	oldestFirst  bool // a read tries the oldest table first

	memtable naiveTable
	tables   []naiveTable // newest first
	searched int64        // the tables searched, which on a disk cost a block each
}

type naiveTable map[string]naiveEntry

type naiveEntry struct {
	value       string
	isTombstone bool
}

func (t naiveTree) open(shell.Env) (*shell.Machine, error) {
	t.memtable = naiveTable{}
	machine := demo.Machine(&t)
	machine.Add(shell.Command{Syntax: "DELETE key", Effect: shell.DeletesKey, Run: t.delete})
	machine.Add(demo.Action("FLUSH", t.Flush))
	addExperiments(machine, &t)
	return machine, nil
}

func (t *naiveTree) Put(key, value string) error {
	t.memtable[key] = naiveEntry{value: value}
	return nil
}

func (t *naiveTree) delete(call *shell.Call) shell.Result {
	key := call.Args[0]
	if t.noTombstones {
		delete(t.memtable, key)
	} else {
		t.memtable[key] = naiveEntry{isTombstone: true}
	}
	return shell.Done(nil)
}

func (t *naiveTree) Get(key string) (string, bool, error) {
	if entry, found := t.memtable[key]; found {
		return entry.value, !entry.isTombstone, nil
	}

	tables := slices.Clone(t.tables)
	if t.oldestFirst {
		slices.Reverse(tables)
	}
	for _, table := range tables {
		t.searched++
		if entry, found := table[key]; found {
			return entry.value, !entry.isTombstone, nil
		}
	}
	return "", false, nil
}

func (t *naiveTree) Flush() error {
	t.tables = slices.Insert(t.tables, 0, t.memtable)
	t.memtable = naiveTable{}
	return nil
}

// Sink has nothing to do, since the oldest table is at the bottom anyway.
func (t *naiveTree) Sink() error {
	return nil
}

// Merge makes one table of the two newest, and saves space by leaving out
// whatever is deleted.
func (t *naiveTree) Merge() error {
	newer := t.tables[0]
	merged := t.tables[1]
	maps.Copy(merged, newer)
	maps.DeleteFunc(merged, func(_ string, entry naiveEntry) bool {
		return entry.isTombstone
	})
	t.tables = t.tables[1:]
	return nil
}

func (t *naiveTree) BlocksSearched() int64 {
	return t.searched
}
