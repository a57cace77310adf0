package engine

import (
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/filename"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/state"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
)

// A liveLog is a log whose writes are not yet in tables.
type liveLog struct {
	name   string
	synced int64 // how much of it is known to have been durable
}

// survey finds out what the directory holds, and checks that it is all there.
// It writes nothing.
func (db *DB) survey(found state.State) (*version.Version, []liveLog, error) {
	v, err := db.readVersion(found)
	if err != nil {
		return nil, nil, err
	}
	names, err := db.opts.FS.List(db.dir)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range neededFiles(found, v) {
		if _, ok := slices.BinarySearch(names, name); !ok {
			return nil, nil, corrupt.File(db.path(name), "the file is missing")
		}
	}

	var numbers []uint64
	for _, name := range names {
		n := filename.Number(name)
		if name == filename.Log(n) || name == filename.Table(n) {
			db.lastFile.Store(max(db.lastFile.Load(), n))
		}
		if name == filename.Log(n) && n >= v.Log {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	logs := make([]liveLog, len(numbers))
	for i, n := range numbers {
		logs[i] = liveLog{filename.Log(n), found.Synced[filename.Log(n)]}
	}
	return v, logs, db.checkLogs(logs)
}

func (db *DB) readVersion(found state.State) (*version.Version, error) {
	switch found.Part {
	case 0:
		return &version.Version{}, nil
	case 1, 2: // one log, and no manifest
		return &version.Version{Log: 1}, nil
	default:
		return version.ReadManifest(db.opts.FS, db.path(filename.Manifest), found.Synced[filename.Manifest])
	}
}

func neededFiles(found state.State, v *version.Version) (names []string) {
	if v.Log != 0 {
		names = append(names, filename.Log(v.Log))
	}
	for name := range found.Synced {
		names = append(names, name)
	}
	for _, t := range v.All() {
		names = append(names, filename.Table(t.Number))
	}
	return names
}

// checkLogs reads the logs through. A log is synced before the next one gets
// its first byte, so only the last that has any bytes may be torn.
func (db *DB) checkLogs(logs []liveLog) error {
	var tornEarlier error
	for _, log := range logs {
		extent, err := db.replay(log, func(record.Write) error { return nil })
		switch {
		case err != nil:
			return err
		case tornEarlier != nil && extent != wal.Extent{}:
			return tornEarlier
		case extent.Torn > 0:
			tornEarlier = corrupt.At(db.path(log.name), extent.Intact, "a record is damaged, and a later log shows that it had been synced")
		}
	}
	return nil
}

// replay calls visit with each write of a log.
func (db *DB) replay(log liveLog, visit func(record.Write) error) (wal.Extent, error) {
	return wal.Replay(db.opts.FS, db.path(log.name), log.synced, func(r wal.Record) error {
		writes, err := record.DecodeAll(r.Payload)
		if err != nil {
			return corrupt.At(db.path(log.name), r.Offset, err.Error())
		}
		for _, w := range writes {
			if err := visit(w); err != nil {
				return err
			}
		}
		return nil
	})
}
