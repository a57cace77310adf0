package submission

import (
	"io/fs"
	"path"
	"strings"
)

// entry is a file or a folder, on the disk or in a zip file. It is not an fs.FS,
// because that refuses names that are not UTF-8, and students' zip files have them.
type entry struct {
	name  string
	path  string      // from the top of the submission, with slashes; "" for the top
	mode  fs.FileMode // only the type
	depth int

	diskPath string   // where it is, if it is on the disk
	archive  *archive // otherwise, the zip file that it is in
	members  []member // there: the file itself, or all that is under the folder
}

func (e entry) child(name string, mode fs.FileMode) entry {
	return entry{name: name, path: path.Join(e.path, name), mode: mode, depth: e.depth + 1}
}

// String returns what a message calls the entry.
func (e entry) String() string {
	if e.path == "" {
		return quote(e.name)
	}
	return quote(e.path)
}

// isLink is true of a symbolic link, and of Windows's junctions, which Go calls irregular.
func (e entry) isLink() bool {
	return !e.mode.IsDir() && e.mode&(fs.ModeSymlink|fs.ModeIrregular) != 0
}

func (e entry) isZip() bool {
	return e.mode.IsRegular() && archiveSuffix(e.name) == ".zip"
}

// isOtherArchive is true of an archive of a kind that we do not read.
func (e entry) isOtherArchive() bool {
	return e.mode.IsRegular() && archiveSuffix(e.name) != "" && !e.isZip()
}

// canList is true of a folder and of a zip file.
func (e entry) canList() bool {
	return e.mode.IsDir() || e.isZip()
}

// stem returns the name without an archive's suffix.
func (e entry) stem() string {
	if e.mode.IsDir() {
		return e.name
	}
	return e.name[:len(e.name)-len(archiveSuffix(e.name))]
}

var archiveSuffixes = []string{
	".zip", ".zipx", ".rar", ".7z", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst",
}

// archiveSuffix returns the suffix, in lower case, that marks an archive's name, or "".
func archiveSuffix(name string) string {
	for _, suffix := range archiveSuffixes {
		start := len(name) - len(suffix)
		if start > 0 && strings.EqualFold(name[start:], suffix) {
			return suffix
		}
	}
	return ""
}

// isClutter is true of what tools leave among people's files.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "node_modules"
}

// isIgnored is true of clutter, and of the names that the go command passes over.
func isIgnored(name string) bool {
	return isClutter(name) || strings.HasPrefix(name, "_") || name == "testdata"
}

// listing is the content of a folder, in the order of the names.
type listing []entry

func (l listing) find(name string) (entry, bool) {
	for _, e := range l {
		if e.name == name {
			return e, true
		}
	}
	return entry{}, false
}

func (l listing) has(name string) bool {
	_, ok := l.find(name)
	return ok
}

// hasUnpacked reports whether an archive has a folder of the same name beside it.
func (l listing) hasUnpacked(packed entry) bool {
	folder, ok := l.find(packed.stem())
	return ok && folder.mode.IsDir() && !packed.mode.IsDir()
}
