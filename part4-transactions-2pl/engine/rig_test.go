package engine_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
)

// tiny makes a few dozen writes enough for flushes and compactions.
var tiny = engine.Options{MemtableSize: 2 << 10, TableSize: 256, BlockCacheSize: 2 << 10, MaxOpenTables: 4}

var manual = engine.Options{ManualWork: true}

// A rig is a DB on a simulated disk, with short ways to use it.
type rig struct {
	*engine.DB
	t    *testing.T
	disk *simdisk.Disk
	opts engine.Options
}

func newRig(t *testing.T, opts engine.Options) *rig {
	r := &rig{t: t, disk: simdisk.New(), opts: opts}
	r.open()
	t.Cleanup(func() {
		_ = r.Close() // some tests have broken it on purpose
		require.Zero(t, r.disk.OpenFiles(), "Close must leave no file open")
	})
	return r
}

func (r *rig) open() {
	r.t.Helper()
	r.opts.FS = r.disk
	db, err := engine.Open("db", &r.opts)
	r.must(err)
	r.DB = db
}

func (r *rig) powerOff(loss simdisk.Loss) {
	r.disk = r.disk.Crash(loss)
	_ = r.Close() // stops its goroutines; its disk is gone
}

func (r *rig) crash(loss simdisk.Loss) {
	r.t.Helper()
	r.powerOff(loss)
	r.open()
}

func (r *rig) must(err error) {
	r.t.Helper()
	require.NoError(r.t, err)
}

// write takes words such as "a=1" (a put) and "-a" (a delete).
func (r *rig) write(words string) {
	r.t.Helper()
	for word := range strings.FieldsSeq(words) {
		if key, value, put := strings.Cut(word, "="); put {
			r.must(r.Put([]byte(key), []byte(value)))
		} else {
			r.must(r.Delete([]byte(word[1:])))
		}
	}
}

// flush writes words and makes a table of them.
func (r *rig) flush(words string) {
	r.t.Helper()
	r.write(words)
	r.must(r.Flush())
}

// settle does all the work that is due, under ManualWork.
func (r *rig) settle() {
	r.t.Helper()
	for range 1000 {
		worked, err := r.Step()
		r.must(err)
		if !worked {
			return
		}
	}
	r.t.Fatal("after 1,000 steps there is still work due; the compactions are going round in a circle")
}

func (r *rig) read(keys string) string {
	r.t.Helper()
	return read(r.t, r.DB, keys)
}

type getter interface {
	Get(key []byte) ([]byte, error)
}

// read gives the values of some keys, with "-" for none.
func read(t *testing.T, from getter, keys string) string {
	t.Helper()
	var values []string
	for key := range strings.FieldsSeq(keys) {
		value, err := from.Get([]byte(key))
		if errors.Is(err, engine.ErrNotFound) {
			value = []byte("-")
			err = nil
		}
		require.NoError(t, err)
		values = append(values, string(value))
	}
	return strings.Join(values, " ")
}

// files lists the files with the given extension.
func (r *rig) files(ext string) (paths []string) {
	names, err := r.disk.List("db")
	r.must(err)
	for _, name := range names {
		if filepath.Ext(name) == ext {
			paths = append(paths, filepath.Join("db", name))
		}
	}
	return paths
}

func (r *rig) tables() (n int) {
	for _, level := range r.Stats().Levels {
		n += level.Tables
	}
	return n
}

func key(i int) []byte { return fmt.Appendf(nil, "key%06d", i) }
