package anomalies

import (
	"errors"

	"example.com/terrace/part3-sstable-compaction/engine/record"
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
			w, err := record.Decode(r.Payload)
			h.data[string(w.Key)] = string(w.Value)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	h.log, err = wal.Create(h.fs, "2.wal", h.records()...)
	return demo.Machine(h, demo.Action("FLUSH", h.flush)), err
}

func (h *hasty) Get(key string) (string, bool, error) {
	value, found := h.data[key]
	return value, found, nil
}

func (h *hasty) Put(key, value string) error {
	if err := errors.Join(h.log.Append(put(key, value)), h.log.Sync()); err != nil {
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
	table, err := wal.Create(h.fs, "1.sst", h.records()...)
	if err != nil {
		return err
	}
	h.log, err = wal.Create(h.fs, "2.wal")
	return errors.Join(err, table.Close())
}

func (h *hasty) records() (payloads [][]byte) {
	for key, value := range h.data {
		payloads = append(payloads, put(key, value))
	}
	return payloads
}

func put(key, value string) []byte {
	return record.Append(nil, record.Write{Kind: record.Put, Key: []byte(key), Value: []byte(value)})
}
