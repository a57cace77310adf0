package engine

import (
	"cmp"
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/state"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
)

// A liveLog is a log whose writes are not yet in tables.
type liveLog struct {
	name       string
	syncedSize int64 // how many of its bytes STATE says were durable
}

// liveLogs picks the live logs from the names of all files. The oldest comes first.
func liveLogs(names []string, saved state.State, v *version.Version) []liveLog {
	var logs []liveLog
	for _, name := range names {
		if filename.IsLog(name) && filename.Number(name) >= v.Log {
			logs = append(logs, liveLog{name: name, syncedSize: saved.Synced[name]})
		}
	}
	slices.SortFunc(logs, func(a, b liveLog) int {
		return cmp.Compare(filename.Number(a.name), filename.Number(b.name))
	})
	return logs
}

// checkLogs reads the logs to their ends, and reports any corruption.
//
// A log is synced before the next one gets its first byte. So if a later log has
// any bytes, what looks like a torn tail in an earlier log is really corruption.
func (d *directory) checkLogs(logs []liveLog) error {
	ignoreWrite := func(record.Write) error { return nil }

	var earlierDamage error
	for _, l := range logs {
		extent, err := d.replay(l, ignoreWrite)
		if err != nil {
			return err
		}
		hasBytes := extent.Intact > 0 || extent.Torn > 0
		if hasBytes && earlierDamage != nil {
			return earlierDamage
		}
		if extent.Torn > 0 {
			// We report this only if a later log turns out to have bytes.
			earlierDamage = corrupt.At(d.pathOf(l.name), extent.Intact, "a record is damaged, and a later log shows that it had been synced")
		}
	}
	return nil
}

// replay calls visit with each write of a log, in order.
func (d *directory) replay(l liveLog, visit func(record.Write) error) (wal.Extent, error) {
	path := d.pathOf(l.name)
	return wal.Replay(d.fs, path, l.syncedSize, func(r wal.Record) error {
		w, err := record.Decode(r.Payload)
		if err != nil {
			return corrupt.At(path, r.Offset, err.Error())
		}
		return visit(w)
	})
}
