package engine

import (
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/memtable"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/part4-transactions-2pl/engine/state"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
)

// recover moves what the logs hold into tables, and starts a new log and a new
// manifest. It is safe to crash at any step and start again.
func (db *DB) recover() error {
	// Read everything before writing anything, so that a corrupt directory
	// stays exactly as it was found.
	found, err := state.Read(db.opts.FS, db.dir, part)
	if err != nil {
		return err
	}
	v, logs, err := db.survey(found)
	if err != nil {
		return err
	}

	// What the last Close noted is about to go out of date.
	if err := state.Write(db.opts.FS, db.dir, state.State{Part: found.Part}); err != nil {
		return err
	}
	if v, err = db.flushLogs(v, logs); err != nil {
		return err
	}
	db.logNumber = db.lastFile.Add(1)
	if db.log, err = wal.Create(db.opts.FS, db.path(filename.Log(db.logNumber))); err != nil {
		return err
	}
	v = v.Apply(version.Edit{LastSeq: db.now(), Log: db.logNumber})
	if db.manifest, err = version.CreateManifest(db.opts.FS, db.path(filename.Manifest), v); err != nil {
		return err
	}
	if found.Part != part {
		if err := state.Write(db.opts.FS, db.dir, state.State{Part: part}); err != nil {
			return err
		}
	}
	db.versions.Install(v)
	db.removeLeftovers()
	return nil
}

// flushLogs applies the logs' writes again, in their original order, and
// returns v with the tables that they became. No manifest names those yet, so
// after a crash in here they are leftovers, and the logs are replayed anew.
func (db *DB) flushLogs(v *version.Version, logs []liveLog) (*version.Version, error) {
	flush := func() (err error) {
		var edit version.Edit
		edit.Added[0], err = db.writeMemtable(db.mem, v)
		v, db.mem = v.Apply(edit), memtable.New()
		return err
	}
	db.seq.Store(uint64(v.LastSeq))
	for _, log := range logs {
		_, err := db.replay(log, func(w record.Write) error {
			if db.apply(w); db.memtableFull() {
				return flush()
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if err := flush(); err != nil {
		return nil, err
	}
	return v, nil
}
