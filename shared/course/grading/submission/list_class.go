package submission

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// classIn returns the entries of the class at a path, or nil if the path seems
// to be one student's. It leaves any error for Read to report.
func classIn(path string) listing {
	var r reader
	defer r.close()

	top, err := r.locate(path)
	if err != nil || !top.canList() {
		return nil
	}
	for {
		f, err := r.openFolder(top)
		if err != nil || f.kind != plainFolder || slices.ContainsFunc(f.entries, isPartOfWorkspace) {
			return nil
		}

		var inside listing
		for _, e := range f.entries {
			if e.canList() && !isClutter(e.name) {
				inside = append(inside, e)
			}
		}
		if len(inside) == 1 {
			// The class may be wrapped, as in export.zip/assignment/alice.
			top = inside[0]
			continue
		}
		if hasTwoStudents(inside) {
			return f.entries
		}
		return nil
	}
}

// isPartOfWorkspace is true of what only one student's folder has at its top.
func isPartOfWorkspace(e entry) bool {
	isExercise := e.mode.IsDir() && idInName(e) != ""
	return isExercise || e.name == "go.mod"
}

// holding is a workspace, and the entry of the supposed class that it is in.
type holding struct {
	holder entry
	workspace
}

// hasTwoStudents reports whether two of the entries hold the same piece of work,
// and do not look like one student's copies of it. A workspace of the track beside
// one of exercises is one student's.
func hasTwoStudents(entries listing) bool {
	firsts := map[string]holding{}
	for _, e := range entries {
		for _, found := range workspacesIn(e) {
			this := holding{holder: e, workspace: found}
			first, seen := firsts[found.exercise]
			switch {
			case !seen || first.looksLikeCopyOf(this):
				firsts[found.exercise] = this
			case !this.looksLikeCopyOf(first):
				return true
			}
		}
	}
	return false
}

// workspacesIn searches an entry with limits of its own, and returns what it
// finds before any error.
func workspacesIn(e entry) []workspace {
	var r reader
	defer r.close()

	_ = r.search(e)
	return r.findings.workspaces
}

// looksLikeCopyOf goes by the names. Beside mydb, these look like copies:
// mydb.zip, mydb-old, "mydb (1)" and upload.zip/mydb.
func (h holding) looksLikeCopyOf(original holding) bool {
	unpacked := path.Join(path.Dir(h.holder.path), strings.TrimPrefix(h.top.path, h.holder.path))
	if h.holder.isZip() && unpacked == original.top.path {
		return true
	}

	added, ok := strings.CutPrefix(h.holder.stem(), original.holder.stem())
	next, _ := utf8.DecodeRuneInString(added)
	return ok && !unicode.IsLetter(next) && !unicode.IsDigit(next)
}
