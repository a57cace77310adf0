package anomalies

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"example.com/terrace/part1-wal/engine/durable"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/vfs"
)

// naive is the store that anyone would write first: a map, and a log with one
// line of text for each write. Its switches make it worse still.
type naive struct {
	noLog       bool // it writes nothing to the disk
	memoryFirst bool // it changes the map before the log
	noSync      bool // it never syncs the log

	data map[string]string
	log  vfs.Writer
}

func (n naive) open(env shell.Env) (*shell.Machine, error) {
	if err := durable.MakeDir(env.FS, env.Dir); err != nil {
		return nil, err
	}
	path := filepath.Join(env.Dir, "naive.wal")
	text, err := vfs.ReadFile(env.FS, path)
	if errors.Is(err, fs.ErrNotExist) {
		n.log, err = env.FS.Create(path)
	} else if err == nil {
		n.log, err = env.FS.Append(path)
	}
	if err != nil {
		return nil, err
	}

	n.data = map[string]string{}
	for line := range strings.SplitSeq(string(text), "\n") {
		key, value, ok := strings.Cut(line, " ")
		if ok {
			n.data[key] = value
		}
	}
	return demo.Machine(n), env.FS.SyncDir(env.Dir)
}

func (n naive) Get(key string) (string, bool, error) {
	value, found := n.data[key]
	return value, found, nil
}

func (n naive) Put(key, value string) error {
	if n.memoryFirst {
		n.data[key] = value
	}
	if err := n.append(key, value); err != nil {
		return err
	}
	n.data[key] = value
	return nil
}

func (n naive) append(key, value string) error {
	if n.noLog {
		return nil
	}
	if _, err := fmt.Fprintf(n.log, "%s %s\n", key, value); err != nil {
		return err
	}
	if n.noSync {
		return nil
	}
	return n.log.Sync()
}
