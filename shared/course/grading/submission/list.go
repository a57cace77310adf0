package submission

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// candidate is a path that may be a student's submission.
type candidate struct {
	path string
	entry
}

// roster is a list of students in the making.
type roster struct {
	students []candidate
	notes    []string
}

// List expands patterns, and names the students. Names are unique, also if letter
// case is ignored. The notes tell the teacher what was passed over.
//
// If the arguments come to one folder or zip file, and that plainly holds the work
// of several students, each of its entries is a submission.
func List(arguments []string) (submissions []Submission, notes []string, err error) {
	var all roster
	for _, argument := range arguments {
		paths, err := expand(argument)
		if err != nil {
			return nil, nil, err
		}
		for _, path := range paths {
			all.add(candidateAt(path))
		}
	}
	if len(all.students) == 0 {
		problems := append([]string{"name at least one folder or zip file"}, all.notes...)
		return nil, nil, errors.New(strings.Join(problems, "; "))
	}

	all.dropUnpackedArchives()
	if len(all.students) == 1 {
		all.splitClass()
	}
	submissions, err = nameStudents(all.students)
	return submissions, all.notes, err
}

// candidateAt looks at a path that exists. If it cannot be read, it stays on the
// list as if it were a folder, and Read will say what is wrong with it.
func candidateAt(path string) candidate {
	var r reader
	defer r.close()

	e, err := r.locate(path)
	if err != nil {
		e = entry{name: filepath.Base(path), mode: fs.ModeDir}
	}
	return candidate{path: filepath.Clean(path), entry: entry{name: e.name, mode: e.mode}}
}

func (r *roster) passOver(c candidate, reason string) {
	r.notes = append(r.notes, quote(c.path)+" was passed over: "+reason)
}

func (r *roster) add(c candidate) {
	switch {
	case c.name == "__MACOSX":
		r.passOver(c, "it is a folder that macOS adds to zip files")
	case c.isLink():
		r.passOver(c, "it is a link, which is followed only if you name it")
	case !c.canList() && !c.isOtherArchive() && !isLooseCode(c):
		r.passOver(c, "it is neither a folder nor a zip file")
	case slices.ContainsFunc(r.students, c.isSameAs):
		r.passOver(c, "it is on the list already")
	default:
		r.students = append(r.students, c)
	}
}

// isLooseCode is true of a student who has uploaded one Go file. That cannot be graded, but
// they must not go missing from the gradebook.
func isLooseCode(c candidate) bool {
	return strings.HasSuffix(strings.ToLower(c.name), ".go")
}

// isSameAs reports whether two paths are ways to write one submission's.
func (c candidate) isSameAs(other candidate) bool {
	if c.path == other.path {
		return true
	}
	if !strings.EqualFold(c.name, other.name) {
		return false
	}
	info, err := os.Lstat(c.path)
	otherInfo, otherErr := os.Lstat(other.path)
	return err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}

// dropUnpackedArchives takes alice.zip off the list if the folder alice beside
// it is on the list too, and the archive has nothing else to offer.
func (r *roster) dropUnpackedArchives() {
	var kept []candidate
	for _, c := range r.students {
		unpacked := filepath.Join(filepath.Dir(c.path), c.stem())
		isUnpacked := func(other candidate) bool {
			return other.path == unpacked && other.mode.IsDir()
		}
		hasFolder := !c.mode.IsDir() && slices.ContainsFunc(r.students, isUnpacked)
		if hasFolder && folderWillDo(unpacked, c) {
			r.passOver(c, "the folder of the same name is graded")
			continue
		}
		kept = append(kept, c)
	}
	r.students = kept
}

// folderWillDo reports whether a folder has the same work as an archive, or has
// work where the archive is one that the teacher had to unpack.
func folderWillDo(folder string, packed candidate) bool {
	inFolder, err := Submission{Path: folder}.Read()
	if err != nil {
		return false
	}
	inArchive, err := Submission{Path: packed.path}.Read()
	if err != nil {
		return packed.isOtherArchive() || needsUnpacking(err)
	}
	sameExercises := maps.EqualFunc(inFolder.Exercises, inArchive.Exercises, sameFiles)
	return sameExercises && sameFiles(inFolder.Track, inArchive.Track)
}

// splitClass replaces the only submission by its entries, if it is a whole class.
func (r *roster) splitClass() {
	whole := r.students[0]
	entries := classIn(whole.path)
	if entries == nil {
		return
	}

	r.students = nil
	r.notes = append(r.notes, fmt.Sprintf("%s is taken as a class, with a student for each entry", quote(whole.path)))
	for _, e := range entries {
		if !isClutter(e.name) {
			path := filepath.Join(whole.path, filepath.FromSlash(e.path))
			r.add(candidate{path: path, entry: e})
		}
	}
	r.dropUnpackedArchives()
}
