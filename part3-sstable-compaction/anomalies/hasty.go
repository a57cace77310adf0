package anomalies

import (
	"errors"

	"example.com/terrace/part3-sstable-compaction/engine/codec"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/vfs"
)

// hasty has a sound log, and a table in the same format. Its flush does the
// right things in the wrong order.
type hasty struct {
	fs   vfs.FS
	log  *wal.Writer
	data map[string]string
}

func openHasty(env shell.Env) (*shell.Machine, error) {
	h := &hasty{fs: env.FS, data: map[string]string{}}
	names, err := env.FS.List(".")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if name != "1.sst" && name != "2.wal" {
			continue
		}
		_, err := wal.Replay(env.FS, name, 0, func(r wal.Record) error {
			h.load(r.Payload)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	h.log, err = wal.Replace(h.fs, "2.wal", h.encodeAll())
	return demo.Machine(h, demo.Action("FLUSH", h.flush)), err
}

func (h *hasty) Get(key string) (string, bool, error) {
	value, found := h.data[key]
	return value, found, nil
}

func (h *hasty) Put(key, value string) error {
	if err := errors.Join(h.log.Append(appendPair(nil, key, value)), h.log.Sync()); err != nil {
		return err
	}
	h.data[key] = value
	return nil
}

// flush deletes the log, since its content is in memory and about to be in a table.
func (h *hasty) flush() error {
	if err := errors.Join(h.log.Close(), h.fs.Remove("2.wal"), h.fs.SyncDir(".")); err != nil {
		return err
	}
	table, err := wal.Replace(h.fs, "1.sst", h.encodeAll())
	if err != nil {
		return err
	}
	h.log, err = wal.Create(h.fs, "2.wal")
	return errors.Join(err, table.Close())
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

// load applies the keys and values in one record.
func (h *hasty) load(payload []byte) {
	r := codec.NewReader(payload)
	for r.More() {
		key := r.Bytes()
		value := r.Bytes()
		h.data[string(key)] = string(value)
	}
}
