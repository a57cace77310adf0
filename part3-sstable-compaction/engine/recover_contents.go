package engine

import (
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/state"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// contents is what recovery finds in the directory.
type contents struct {
	saved          state.State
	manifest       version.History
	logs           []liveLog // oldest first
	lastFileNumber uint64
}

// readContents finds out what the directory holds. It checks that no file is
// missing and that no log is corrupt. It writes nothing.
func (d *directory) readContents() (contents, error) {
	saved, err := d.readState()
	if err != nil {
		return contents{}, err
	}
	manifest, err := d.readManifest(saved)
	if err != nil {
		return contents{}, err
	}
	names, err := d.fs.List(d.path)
	if err != nil {
		return contents{}, err
	}
	if err := d.checkNothingIsMissing(names, saved, manifest.Latest); err != nil {
		return contents{}, err
	}
	logs := liveLogs(names, saved, manifest.Latest)
	if err := d.checkLogs(logs); err != nil {
		return contents{}, err
	}
	return contents{saved: saved, manifest: manifest, logs: logs, lastFileNumber: highestFileNumber(names)}, nil
}

// readManifest returns the last two Versions. It also works if there is no manifest yet.
func (d *directory) readManifest(saved state.State) (version.History, error) {
	if !hasManifest(saved) {
		return d.historyWithoutManifest(saved)
	}
	return version.ReadManifest(d.fs, d.pathOf(filename.Manifest), saved.Synced[filename.Manifest])
}

// checkNothingIsMissing checks that each needed file is among names, which are sorted.
func (d *directory) checkNothingIsMissing(names []string, saved state.State, v *version.Version) error {
	for _, needed := range neededFiles(saved, v) {
		_, isPresent := slices.BinarySearch(names, needed)
		if !isPresent {
			return corrupt.File(d.pathOf(needed), "the file is missing")
		}
	}
	return nil
}

// neededFiles lists the logs and tables that the manifest or STATE says must exist.
func neededFiles(saved state.State, v *version.Version) []string {
	var names []string
	if v.Log != 0 {
		names = append(names, filename.Log(v.Log))
	}
	for name := range saved.Synced {
		// STATE may still name an older log that has been flushed and deleted.
		if filename.IsLog(name) && filename.Number(name) >= v.Log {
			names = append(names, name)
		}
	}
	for _, t := range v.All() {
		names = append(names, filename.Table(t.Number))
	}
	return names
}

// highestFileNumber returns the highest number of any log or table, or zero if there is none.
func highestFileNumber(names []string) uint64 {
	var highest uint64
	for _, name := range names {
		if filename.IsLog(name) || filename.IsTable(name) {
			highest = max(highest, filename.Number(name))
		}
	}
	return highest
}
