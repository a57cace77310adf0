package anomalies

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/shared/lab/demo"
)

// versionStamps is optimistic concurrency as the blog series builds it, with
// the limits that the series itself points out.
var versionStamps = protocol{"version-stamps", "version stamps: each commit, under one mutex, compares the stamps of what it read", func(b bench) func() commands.Txn {
	mu := &demo.Mutex{Env: b.env, Name: "the commit mutex"}
	stall := b.addStall()
	return func() commands.Txn { return &stamped{newValidating(b.DB, nil), map[string]keys.Seq{}, mu, stall} }
}}

// stalling is the engine's optimistic transactions, on a disk that can stall.
var stalling = protocol{optimistic.name, optimistic.summary, func(b bench) func() commands.Txn {
	b.addStall()
	return b.BeginOptimistic
}}

func (b bench) addStall() *demo.Stall {
	stall := demo.NewStall(b.env)
	b.machine.Commands = append(b.machine.Commands, stall.Commands()...)
	return stall
}

type stamped struct {
	*validating
	stamps map[string]keys.Seq
	mu     *demo.Mutex
	stall  *demo.Stall
}

func (t *stamped) Get(key []byte) (_ []byte, err error) {
	t.stamps[string(key)], err = stamp(t.snapshot.Explain(key))
	if err != nil {
		return nil, err
	}
	return t.validating.Get(key)
}

func (t *stamped) GetForUpdate(key []byte) ([]byte, error) { return t.Get(key) }

func (t *stamped) Commit() error {
	defer t.Rollback()
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, key := range t.reads {
		now, err := stamp(t.db.Explain([]byte(key)))
		if err != nil {
			return err
		}
		if now != t.stamps[key] {
			return fmt.Errorf("%w: the stamp of %q was %d and is %d", engine.ErrConflict, key, t.stamps[key], now)
		}
	}
	t.stall.Here("validated, and not yet written")
	return t.buffered.Commit()
}
