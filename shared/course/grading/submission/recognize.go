package submission

import (
	"bytes"
	"regexp"
	"strings"
)

const (
	courseDir    = "_course"
	progressName = "progress.json"
	packName     = "track.json.gz"
)

// kind is what a folder is.
type kind int

const (
	plainFolder kind = iota
	trackWorkspace
	brokenTrack // a workspace of the track that has lost its records
	exerciseFolder
	checkout // of the course itself
)

// folder is a folder or a zip file that has been listed and recognized.
type folder struct {
	entry
	entries  listing
	kind     kind
	exercise string // the ID, if it is an exercise's folder
}

var (
	exerciseName    = regexp.MustCompile(`(?i)^ex(\d+\.\d+)$`)
	exerciseHeading = regexp.MustCompile(`^\x{FEFF}?\s*#\s*(\d+\.\d+)\s`)
	courseOwnName   = regexp.MustCompile(`^(part\d-.*|shared|docs)$`)
)

// openFolder lists a folder or a zip file, and works out what it is.
func (r *reader) openFolder(e entry) (folder, error) {
	entries, err := r.list(e)
	if err != nil {
		return folder{}, err
	}
	f := folder{entry: e, entries: entries}
	if entries.has("part1-wal") && entries.has("shared") {
		f.kind = checkout
		return f, nil
	}

	f.kind, err = r.trackKind(entries)
	if err != nil || f.kind != plainFolder {
		return f, err
	}
	f.exercise, err = r.exerciseID(f)
	if f.exercise != "" {
		f.kind = exerciseFolder
	}
	return f, err
}

// trackKind tells whether a folder is a workspace of the track, or once was.
func (r *reader) trackKind(entries listing) (kind, error) {
	records, err := r.listRecords(entries)
	if err != nil {
		return plainFolder, err
	}
	if records.has(progressName) {
		return trackWorkspace, nil
	}
	if records.has(packName) {
		return brokenTrack, nil
	}

	// The go.mod of such a workspace says that the course's packages are in _course.
	goMod, ok := entries.find("go.mod")
	if !ok || !entries.has("engine") {
		return plainFolder, nil
	}
	text, err := r.read(goMod)
	if bytes.Contains(text, []byte("./"+courseDir)) {
		return brokenTrack, nil
	}
	return plainFolder, err
}

// listRecords returns what is in the _course among some entries, if there is one.
func (r *reader) listRecords(entries listing) (listing, error) {
	records, ok := entries.find(courseDir)
	switch {
	case ok && records.isLink():
		return nil, cannotRead(records, errLink)
	case ok && records.mode.IsDir():
		return r.list(records)
	default:
		return nil, nil
	}
}

// exerciseID returns the ID of the exercise that a folder holds, or "". The
// heading of EXERCISE.md comes before the folder's name, which is easily changed.
func (r *reader) exerciseID(f folder) (string, error) {
	if !f.entries.has("engine") {
		return "", nil
	}
	for _, e := range f.entries {
		if !strings.EqualFold(e.name, "EXERCISE.md") || !e.mode.IsRegular() {
			continue
		}
		text, err := r.read(e)
		if err != nil {
			return "", err
		}
		match := exerciseHeading.FindSubmatch(text)
		if match != nil {
			return string(match[1]), nil
		}
	}
	return idInName(f.entry), nil
}

// idInName returns "3.4" for ex3.4 or ex3.4.zip, and "" for any other kind of name.
func idInName(e entry) string {
	match := exerciseName.FindStringSubmatch(e.stem())
	if match == nil {
		return ""
	}
	return match[1]
}
