package anomalies

import (
	"errors"
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/codec"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/vfs"
)

const (
	hastyTable = "1.sst"
	hastyLog   = "2.wal"
)

// hasty has a sound WAL, and a table in the same format. Its flush does the
// right things in the wrong order.
type hasty struct {
	fs   vfs.FS
	log  *wal.Writer
	data map[string]string
}

func openHasty(env shell.Env) (*shell.Machine, error) {
	h := &hasty{fs: env.FS, data: map[string]string{}}
	if err := h.recover(); err != nil {
		return nil, err
	}
	machine := demo.Machine(h)
	machine.Add(demo.Action("FLUSH", h.flush))
	return machine, nil
}

// recover reads the table and then the WAL, and starts a new WAL.
func (h *hasty) recover() error {
	names, err := h.fs.List(".")
	if err != nil {
		return err
	}
	for _, name := range []string{hastyTable, hastyLog} {
		if !slices.Contains(names, name) {
			continue
		}
		if _, err := wal.Replay(h.fs, name, 0, h.apply); err != nil {
			return err
		}
	}

	h.log, err = wal.Replace(h.fs, hastyLog, h.encodeAll())
	return err
}

// apply loads the keys and values in one record.
func (h *hasty) apply(r wal.Record) error {
	fields := codec.NewReader(r.Payload)
	for fields.More() {
		key := fields.Bytes()
		value := fields.Bytes()
		h.data[string(key)] = string(value)
	}
	return nil
}

func (h *hasty) Get(key string) (string, bool, error) {
	value, found := h.data[key]
	return value, found, nil
}

func (h *hasty) Put(key, value string) error {
	if err := h.log.Append(appendPair(nil, key, value)); err != nil {
		return err
	}
	if err := h.log.Sync(); err != nil {
		return err
	}
	h.data[key] = value
	return nil
}

// flush deletes the WAL first, since its content is in memory and about to be in
// a table. That is the flaw.
func (h *hasty) flush() error {
	if err := h.deleteLog(); err != nil {
		return err
	}
	table, err := wal.Replace(h.fs, hastyTable, h.encodeAll())
	if err != nil {
		return err
	}
	h.log, err = wal.Create(h.fs, hastyLog)
	return errors.Join(err, table.Close())
}

func (h *hasty) deleteLog() error {
	if err := h.log.Close(); err != nil {
		return err
	}
	if err := h.fs.Remove(hastyLog); err != nil {
		return err
	}
	return h.fs.SyncDir(".")
}

// encodeAll returns one record that holds every key and its value.
func (h *hasty) encodeAll() []byte {
	var payload []byte
	for key, value := range h.data {
		payload = appendPair(payload, key, value)
	}
	return payload
}

func appendPair(payload []byte, key, value string) []byte {
	payload = codec.AppendBytes(payload, []byte(key))
	return codec.AppendBytes(payload, []byte(value))
}
