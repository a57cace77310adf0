package submission

import (
	"errors"
	"fmt"
	"strings"
)

// search adds the workspaces at or under an entry to the findings.
func (r *reader) search(top entry) error {
	switch {
	case top.isOtherArchive():
		return otherArchiveError(top)
	case top.isLink():
		return cannotRead(top, errLink)
	case !top.canList():
		return fmt.Errorf("%w: %v is neither a folder nor a zip file", ErrNoWorkspace, top)
	}
	f, err := r.openFolder(top)
	if err != nil {
		return err
	}
	return r.searchFolder(f)
}

func (r *reader) searchFolder(f folder) error {
	switch f.kind {
	case trackWorkspace, exerciseFolder:
		return r.collectWorkspace(f)
	case brokenTrack:
		r.findings.brokenTracks = append(r.findings.brokenTracks, f.entry)
		return nil
	case checkout:
		r.findings.note("%v is a copy of the course itself, whose chapters are not graded", f)
	case plainFolder:
		if f.entries.has("engine") {
			r.findings.noteUnread("%v has an engine, but no %s or EXERCISE.md to tell what it is", f, courseDir)
		}
	}

	foundBefore := len(r.findings.workspaces)
	for _, e := range f.entries {
		// A student may well have made their workspace inside their checkout.
		if f.kind == checkout && courseOwnName.MatchString(e.name) {
			continue
		}
		if err := r.searchEntry(e, f.entries); err != nil {
			return err
		}
	}
	if idInName(f.entry) != "" && len(r.findings.workspaces) == foundBefore {
		r.findings.noteUnread("%v has no folder engine", f)
	}
	return nil
}

// originalsDir is where a workspace of exercises keeps its README and the like, as they were given.
const originalsDir = "_originals"

// searchEntry searches one of the entries of a folder that is no workspace.
func (r *reader) searchEntry(e entry, beside listing) error {
	switch {
	case isClutter(e.name) || e.name == courseDir || e.name == originalsDir:
		return nil
	case e.isLink() && idInName(e) != "":
		return cannotRead(e, errLink)
	case e.isLink():
		r.findings.noteLink(e)
		return nil
	case e.isOtherArchive():
		r.findings.noteUnread("%v", otherArchiveError(e))
		return nil
	case !e.canList():
		return nil
	case strings.HasPrefix(e.name, "_") && e.mode.IsDir():
		r.findings.noteUnread("%v was passed over, as its name begins with _", e)
		return nil
	}

	err := r.search(e)
	if needsUnpacking(err) && beside.hasUnpacked(e) {
		r.findings.note("%v was passed over for the folder of the same name", e)
		return nil
	}
	return err
}

// needsUnpacking is true of the errors about a zip file that another program may get past.
func needsUnpacking(err error) bool {
	return errors.Is(err, errEncrypted) || errors.Is(err, errDamaged) || errors.Is(err, errCompression)
}
