package anomalies

import (
	"fmt"
	"strconv"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/shell"
)

// forgetful has snapshots that are only sequence numbers, and part 3's
// compaction, which keeps nothing but the newest versions.
type forgetful struct {
	data      *memtable.Memtable
	seq       keys.Seq
	snapshots map[string]keys.Seq // by label
}

func openForgetful(shell.Env) (*shell.Machine, error) {
	f := &forgetful{data: memtable.New(), snapshots: map[string]keys.Seq{}}
	ok := func(do func(*shell.Call)) func(*shell.Call) shell.Result {
		return func(call *shell.Call) shell.Result { do(call); return shell.Done(nil) }
	}
	return &shell.Machine{Close: func() error { return nil }, Commands: []shell.Command{
		{Syntax: "PUT key value", Run: ok(func(c *shell.Call) { f.write(record.Put, c.Arg(0), c.Arg(1)) })},
		{Syntax: "DELETE key", Run: ok(func(c *shell.Call) { f.write(record.Delete, c.Arg(0), nil) })},
		{Syntax: "SNAPSHOT", Run: ok(func(c *shell.Call) { f.snapshots[c.Label] = f.seq })},
		{Syntax: "RELEASE", Run: ok(func(c *shell.Call) { delete(f.snapshots, c.Label) })},
		{Syntax: "FILL n", Run: f.fill},
		{Syntax: "GET key", Run: f.get},
	}}, nil
}

func (f *forgetful) write(kind record.Kind, key, value []byte) {
	f.seq++
	f.data.Add(keys.New(key, f.seq, kind), value)
	if f.seq%25_000 == 0 {
		f.compact()
	}
}

func (f *forgetful) compact() {
	retention := compaction.Retention{MayLieBelow: func([]byte) bool { return false }}
	kept := memtable.New()
	for entry := range f.data.Towers() {
		if retention.Keep(entry.Key) {
			kept.Add(entry.Key, entry.Value)
		}
	}
	f.data = kept
}

func (f *forgetful) fill(call *shell.Call) shell.Result {
	n, err := strconv.Atoi(call.Args[0])
	for i := range n {
		f.write(record.Put, fmt.Appendf(nil, "key-%07d", i), nil)
	}
	return shell.Done(err)
}

func (f *forgetful) get(call *shell.Call) shell.Result {
	moment, ok := f.snapshots[call.Label]
	if !ok {
		moment = f.seq
	}
	if entry, found := f.data.Get(call.Arg(0), moment); found && !entry.Key.IsTombstone() {
		return shell.Found(entry.Value)
	}
	return shell.Result{Kind: shell.NotFound}
}
