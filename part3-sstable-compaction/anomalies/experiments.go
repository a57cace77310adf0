package anomalies

import (
	"errors"
	"fmt"

	"example.com/terrace/part3-sstable-compaction/commands"
	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
)

// A tree is what the scripts' extra commands need, from a pile or the engine.
type tree interface {
	demo.Store
	Flush() error
	Sink() error  // sends what is in tables a long way down
	Merge() error // merges the newer tables, and leaves those alone
	BlocksSearched() int64
}

func experiments(t tree) []shell.Command {
	flushed := 0
	addTables := func() error {
		for range 10 {
			flushed++
			for i := range 100 {
				if err := t.Put(fmt.Sprintf("%03d-%d", i, flushed), "value"); err != nil {
					return err
				}
			}
			if err := t.Flush(); err != nil {
				return err
			}
		}
		return nil
	}
	miss := func(*shell.Call) shell.Result {
		before := t.BlocksSearched()
		for i := range 1000 {
			if _, _, err := t.Get(fmt.Sprintf("%03d-absent-%d", i%99, i)); err != nil {
				return shell.Done(err)
			}
		}
		blocks := float64(t.BlocksSearched()-before) / 1000
		return shell.Result{Kind: shell.Value, Value: fmt.Sprintf("%.3f", blocks), Remark: "blocks searched for each absent key"}
	}
	return []shell.Command{
		demo.Action("SINK", t.Sink),
		demo.Action("MERGE", t.Merge),
		demo.Action("FLUSH 10 TABLES", addTables),
		{Syntax: "MISS 1000", Run: miss},
	}
}

// openEngine is the chapter's shell, with the commands that the scripts add.
func openEngine(env shell.Env) (*shell.Machine, error) {
	session, err := commands.NewSession(env)
	if err != nil {
		return nil, err
	}
	m := session.Machine()
	m.Commands = append(m.Commands, experiments(engineTree{session.DB})...)
	return m, nil
}

type engineTree struct{ *engine.DB }

func (e engineTree) Put(key, value string) error { return e.DB.Put([]byte(key), []byte(value)) }
func (e engineTree) Sink() error                 { return errors.Join(e.CompactLevel(0), e.CompactLevel(1)) }
func (e engineTree) Merge() error                { return e.CompactLevel(0) }
func (e engineTree) BlocksSearched() int64       { return e.Stats().BlocksSearched }

func (e engineTree) Get(key string) (string, bool, error) {
	value, err := e.DB.Get([]byte(key))
	if errors.Is(err, engine.ErrNotFound) {
		return "", false, nil
	}
	return string(value), err == nil, err
}
