package anomalies

import (
	"fmt"
	"strconv"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// forgetful has snapshots that are only sequence numbers, and part 3's
// compaction, which keeps nothing but the newest versions.
type forgetful struct {
	data      *memtable.Memtable
	lastSeq   keys.Seq
	snapshots map[string]keys.Seq // by label
}

func openForgetful(shell.Env) (*shell.Machine, error) {
	f := &forgetful{data: memtable.New(), snapshots: map[string]keys.Seq{}}
	return demo.MachineOf(
		shell.Command{Syntax: "PUT key value", Effect: shell.WritesKey, Run: f.put},
		shell.Command{Syntax: "GET key", Effect: shell.ReadsKey, Run: f.get},
		shell.Command{Syntax: "DELETE key", Effect: shell.DeletesKey, Run: f.delete},
		shell.Command{Syntax: "FILL n", Effect: shell.WritesMany, Run: f.fill},
		shell.Command{Syntax: "SNAPSHOT", Effect: shell.TakesSnapshot, Run: f.snapshot},
		shell.Command{Syntax: "RELEASE", Effect: shell.ReleasesSnapshot, Run: f.release},
	), nil
}

func (f *forgetful) put(call *shell.Call) shell.Result {
	f.write(record.Put, call.Arg(0), call.Arg(1))
	return shell.Done(nil)
}

func (f *forgetful) get(call *shell.Call) shell.Result {
	readSeq, isSnapshot := f.snapshots[call.Label]
	if !isSnapshot {
		readSeq = f.lastSeq
	}
	entry, found := f.data.Get(call.Arg(0), readSeq)
	if !found || entry.Key.IsTombstone() {
		return shell.Result{Kind: shell.NotFound}
	}
	return shell.Found(entry.Value)
}

func (f *forgetful) delete(call *shell.Call) shell.Result {
	f.write(record.Delete, call.Arg(0), nil)
	return shell.Done(nil)
}

func (f *forgetful) fill(call *shell.Call) shell.Result {
	n, err := strconv.Atoi(call.Args[0])
	if err != nil {
		return shell.Done(err)
	}
	for i := range n {
		f.write(record.Put, fmt.Appendf(nil, "key-%07d", i), nil)
	}
	return shell.Done(nil)
}

func (f *forgetful) snapshot(call *shell.Call) shell.Result {
	f.snapshots[call.Label] = f.lastSeq
	return shell.Done(nil)
}

func (f *forgetful) release(call *shell.Call) shell.Result {
	delete(f.snapshots, call.Label)
	return shell.Done(nil)
}

func (f *forgetful) write(kind record.Kind, key, value []byte) {
	const writesPerCompaction = 25_000
	f.lastSeq++
	f.data.Add(keys.New(key, f.lastSeq, kind), value)
	if f.lastSeq%writesPerCompaction == 0 {
		f.compact()
	}
}

// compact does not look at f.snapshots. That is the flaw.
func (f *forgetful) compact() {
	nothingLiesBelow := func([]byte) bool { return false }
	filter := compaction.Retention{MayLieBelow: nothingLiesBelow}

	kept := memtable.New()
	for entry := range f.data.Towers() {
		if filter.Keep(entry.Key) {
			kept.Add(entry.Key, entry.Value)
		}
	}
	f.data = kept
}
