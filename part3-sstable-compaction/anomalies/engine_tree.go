package anomalies

import (
	"errors"

	"example.com/terrace/part3-sstable-compaction/commands"
	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/shell"
)

// openEngine is the chapter's shell, with the commands that the scripts add.
func openEngine(env shell.Env) (*shell.Machine, error) {
	session, err := commands.NewSession(env)
	if err != nil {
		return nil, err
	}
	machine := session.Machine()
	addExperiments(machine, engineTree{session.DB})
	return machine, nil
}

// engineTree makes a tree of the engine.
type engineTree struct{ *engine.DB }

func (e engineTree) Put(key, value string) error {
	return e.DB.Put([]byte(key), []byte(value))
}

func (e engineTree) Get(key string) (string, bool, error) {
	value, err := e.DB.Get([]byte(key))
	if errors.Is(err, engine.ErrNotFound) {
		return "", false, nil
	}
	return string(value), err == nil, err
}

func (e engineTree) Sink() error {
	if err := e.CompactLevel(0); err != nil {
		return err
	}
	return e.CompactLevel(1)
}

func (e engineTree) Merge() error {
	return e.CompactLevel(0)
}

func (e engineTree) BlocksSearched() int64 {
	return e.Stats().BlocksSearched
}
