package anomalies

import (
	"maps"
	"slices"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// A pile is an LSM tree with the disk left out: each table is a map, in which
// nil is a tombstone. It has no filters, and its merge knows nothing of the
// tables below. Its switches make it worse still.
type pile struct {
	noTombstones, oldestFirst bool

	mem      map[string]*string
	tables   []map[string]*string // newest first
	searched int64                // tables searched, which on a disk is a block each
}

func (p pile) open(shell.Env) (*shell.Machine, error) {
	p.mem = map[string]*string{}
	return demo.Machine(&p, append(experiments(&p),
		shell.Command{Syntax: "DELETE key", Run: p.delete},
		demo.Action("FLUSH", p.Flush),
	)...), nil
}

func (p *pile) Put(key, value string) error {
	p.mem[key] = &value
	return nil
}

func (p *pile) delete(call *shell.Call) shell.Result {
	p.mem[call.Args[0]] = nil
	if p.noTombstones {
		delete(p.mem, call.Args[0])
	}
	return shell.Done(nil)
}

func (p *pile) Get(key string) (string, bool, error) {
	tables := slices.Clone(p.tables)
	if p.oldestFirst {
		slices.Reverse(tables)
	}
	value, found := p.mem[key]
	for ; !found && len(tables) > 0; tables = tables[1:] {
		p.searched++
		value, found = tables[0][key]
	}
	if value == nil {
		return "", false, nil
	}
	return *value, true, nil
}

func (p *pile) Flush() error {
	p.tables = slices.Insert(p.tables, 0, p.mem)
	p.mem = map[string]*string{}
	return nil
}

// Sink has nothing to do: in a pile, the oldest table is at the bottom anyway.
func (p *pile) Sink() error { return nil }

// Merge makes one table of the two newest, and saves space by leaving out
// whatever is deleted.
func (p *pile) Merge() error {
	maps.Copy(p.tables[1], p.tables[0])
	maps.DeleteFunc(p.tables[1], func(_ string, value *string) bool { return value == nil })
	p.tables = p.tables[1:]
	return nil
}

func (p *pile) BlocksSearched() int64 { return p.searched }
