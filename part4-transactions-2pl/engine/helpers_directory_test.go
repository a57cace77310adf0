package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/state"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// keepEverything is what a killed process loses: nothing.
var keepEverything = simdisk.Loss{Data: simdisk.DataKept, Names: simdisk.NamesKept}

// A handBuiltDir is a database's directory that a test writes file by file. All that it
// writes is durable.
type handBuiltDir struct {
	t    *testing.T
	disk *simdisk.Disk
}

// newHandBuiltDir returns a directory that has only a STATE of part 3.
func newHandBuiltDir(t *testing.T) *handBuiltDir {
	t.Helper()
	d := &handBuiltDir{t: t, disk: simdisk.New()}
	require.NoError(t, d.disk.Mkdir(dbDir))
	require.NoError(t, d.disk.SyncDir("."))
	d.writeState(3, nil)
	return d
}

func (d *handBuiltDir) writeState(part int, syncedSizes map[string]int64) {
	d.t.Helper()
	require.NoError(d.t, state.Write(d.disk, dbDir, state.State{Part: part, Synced: syncedSizes}))
}

// writeLog writes a log, and returns its size. "a=1" stands for a put, and "a" for a delete.
func (d *handBuiltDir) writeLog(number uint64, writes ...string) int64 {
	d.t.Helper()
	log, err := wal.Create(d.disk, pathInDB(filename.Log(number)))
	require.NoError(d.t, err)
	for _, text := range writes {
		key, value, isPut := strings.Cut(text, "=")
		w := record.Write{Kind: record.Delete, Key: []byte(key)}
		if isPut {
			w = record.Write{Kind: record.Put, Key: []byte(key), Value: []byte(value)}
		}
		require.NoError(d.t, log.Append(record.Append(nil, w)))
	}
	require.NoError(d.t, log.Sync())
	require.NoError(d.t, log.Close())
	return log.Size()
}

// writeTable writes a table, and returns a level that has only this table.
func (d *handBuiltDir) writeTable(number uint64, entries ...keys.Entry) version.Level {
	d.t.Helper()
	meta := writeTableFile(d.t, d.disk, number, entries...)
	require.NoError(d.t, d.disk.SyncDir(dbDir))
	return version.Level{meta}
}

// writeManifest writes a manifest with the given levels, from L0 down.
func (d *handBuiltDir) writeManifest(lastSeq keys.Seq, log uint64, levels ...version.Level) {
	d.t.Helper()
	v := &version.Version{LastSeq: lastSeq, Log: log}
	copy(v.Levels[:], levels)
	manifest, err := version.CreateManifest(d.disk, pathInDB(filename.Manifest), v)
	require.NoError(d.t, err)
	require.NoError(d.t, manifest.Close())
}

func (d *handBuiltDir) writeFile(name, content string) {
	d.t.Helper()
	file, err := d.disk.Create(pathInDB(name))
	require.NoError(d.t, err)
	_, err = file.Write([]byte(content))
	require.NoError(d.t, err)
	require.NoError(d.t, file.Sync())
	require.NoError(d.t, file.Close())
	require.NoError(d.t, d.disk.SyncDir(dbDir))
}

// cutOff removes some bytes from the end of a file.
func (d *handBuiltDir) cutOff(name string, count int) {
	d.t.Helper()
	err := d.disk.Edit(pathInDB(name), func(data []byte) []byte {
		return data[:len(data)-count]
	})
	require.NoError(d.t, err)
}

func (d *handBuiltDir) open(opts engine.Options) *testDB {
	d.t.Helper()
	return newTestDBOn(d.t, d.disk, opts)
}

// requireCorruption checks that Open reports corruption at a place, with and without
// ReadOnly, and leaves every file as it was.
func (d *handBuiltDir) requireCorruption(place, input string) {
	d.t.Helper()
	before := contentsOfDB(d.t, d.disk)
	for _, readOnly := range []bool{false, true} {
		// A memtable of this size is full after one write.
		opts := engine.Options{FS: d.disk, ManualWork: true, MemtableSize: 1, ReadOnly: readOnly}
		db, err := engine.Open(dbDir, &opts)
		if err == nil {
			_ = db.Close()
		}
		require.ErrorIs(d.t, err, engine.ErrCorrupt, "%s (ReadOnly: %v)", input, readOnly)
		require.ErrorContains(d.t, err, pathInDB(place), "%s: the error must say where", input)
		require.Equal(d.t, before, contentsOfDB(d.t, d.disk), "%s: Open must leave a corrupt directory as it is", input)
		require.Zero(d.t, d.disk.OpenFiles(), "%s: Open must leave no file open", input)
	}
}

// contentsOfDB returns the bytes of each file but LOCK, by name.
func contentsOfDB(t *testing.T, disk *simdisk.Disk) map[string]string {
	t.Helper()
	names, err := disk.List(dbDir)
	require.NoError(t, err)
	contents := map[string]string{}
	for _, name := range names {
		if name == vfs.LockName {
			continue
		}
		data, err := vfs.ReadFile(disk, pathInDB(name))
		require.NoError(t, err)
		contents[name] = string(data)
	}
	return contents
}

// durableVersion returns what the manifest would say after a power cut.
func (db *testDB) durableVersion() *version.Version {
	db.t.Helper()
	history, err := version.ReadManifest(db.disk.AfterCrash(simdisk.Loss{}), pathInDB(filename.Manifest), 0)
	require.NoError(db.t, err, "there must be a durable manifest")
	return history.Latest
}

// durableState returns what STATE would say after a power cut.
func (db *testDB) durableState() state.State {
	db.t.Helper()
	const anyPart = 99
	saved, err := state.Read(db.disk.AfterCrash(simdisk.Loss{}), dbDir, anyPart)
	require.NoError(db.t, err, "there must be a durable STATE")
	return saved
}

// versionsInTables lists the entries of all tables, such as "a@1=red" and "b@2 tombstone".
func (db *testDB) versionsInTables() []string {
	db.t.Helper()
	var entries []string
	err := db.InspectTables(func(entry keys.Entry) {
		name := fmt.Sprintf("%s@%d", entry.Key.User, entry.Key.Seq())
		if entry.Key.IsTombstone() {
			entries = append(entries, name+" tombstone")
		} else {
			entries = append(entries, name+"="+string(entry.Value))
		}
	})
	require.NoError(db.t, err, "the tables must be readable")
	return entries
}

// requirePublished checks the sequence number of the last write.
func (db *testDB) requirePublished(want keys.Seq, history string) {
	db.t.Helper()
	got, _, err := db.InspectMemtable()
	require.NoError(db.t, err)
	require.Equal(db.t, int(want), int(got), "the published sequence number is wrong %s", history)
}

// requireSafeAtEachStep cuts the power before each disk operation of work, in several
// ways. The database must open from each crash image, and pass check.
func requireSafeAtEachStep(t *testing.T, disk *simdisk.Disk, work func(), check func(db *testDB, crash string)) {
	t.Helper()
	losses := []simdisk.Loss{{}, keepEverything, {Names: simdisk.NamesKept}, {Data: simdisk.DataHalved, Names: simdisk.NamesLastOnly}}
	var images []*simdisk.Disk
	var crashes []string
	seen := map[uint64]bool{}
	cutPower := func(when string) {
		for _, loss := range losses {
			image := disk.AfterCrash(loss)
			fingerprint := image.Fingerprint()
			if !seen[fingerprint] {
				seen[fingerprint] = true
				images = append(images, image)
				crashes = append(crashes, fmt.Sprintf("after a power cut %s (%v)", when, loss))
			}
		}
	}
	disk.SetHook(func(op simdisk.Op) error {
		cutPower(fmt.Sprintf("just before %q", op))
		return nil
	})
	work()
	disk.SetHook(nil)
	cutPower("at the end")

	for i, image := range images {
		requireOpensAndPasses(t, image, crashes[i], check)
	}
}

func requireOpensAndPasses(t *testing.T, disk *simdisk.Disk, history string, check func(db *testDB, history string)) {
	t.Helper()
	opened, err := engine.Open(dbDir, &engine.Options{FS: disk, ManualWork: true})
	require.NoError(t, err, "Open must succeed %s", history)
	db := &testDB{DB: opened, t: t, disk: disk}
	defer db.close()
	check(db, history)
}

// mustBeReported says whether the failure of an operation may put data at risk. The
// engine may go on without the others.
func mustBeReported(op simdisk.Op) bool {
	switch op.Kind {
	case simdisk.Create, simdisk.Write, simdisk.Sync, simdisk.Rename:
		return true
	case simdisk.SyncDir:
		return op.Path == dbDir
	case simdisk.Open, simdisk.Read:
		return !strings.HasSuffix(op.Path, ".sst")
	default:
		return false
	}
}
