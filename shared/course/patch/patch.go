// Package patch applies the small diffs that stand in the course's Markdown: a
// bug hunt's fix, an extension's edits, and the mistakes that tests must catch.
package patch

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// A Direction is the way in which a diff is applied. A bug hunt's diff is its
// fix, so applying it backwards plants the bug.
type Direction int

// These are the two directions.
const (
	Forwards Direction = iota
	Backwards
)

// Fault is why one diff cannot be applied.
type Fault struct {
	Line    int // the diff's
	Problem string
}

// Faults is the error for diffs that cannot be applied.
type Faults []Fault

func (faults Faults) Error() string {
	var problems []string
	for _, fault := range faults {
		problems = append(problems, fault.Problem)
	}
	return strings.Join(problems, "\n")
}

// Apply applies each diff in the Markdown to its file, and then mends the imports.
// Its error is of the type Faults.
func Apply(files chapters.Files, markdown string, way Direction) error {
	var faults Faults
	changedAt := map[string]int{} // the line of each file's last diff
	for _, d := range Diffs(markdown) {
		if err := d.apply(files, way); err != nil {
			faults = append(faults, Fault{Line: d.Line, Problem: err.Error()})
		}
		changedAt[d.File] = d.Line
	}
	if len(faults) > 0 {
		return faults
	}

	candidates := likelyImports(files)
	for _, name := range slices.Sorted(maps.Keys(changedAt)) {
		if err := tidy(files, name, candidates); err != nil {
			problem := fmt.Sprintf("the diff leaves code that is not Go: %v", err)
			faults = append(faults, Fault{Line: changedAt[name], Problem: problem})
		}
	}
	if len(faults) > 0 {
		return faults
	}
	return nil
}

func (d Diff) apply(files chapters.Files, way Direction) error {
	oldLines := d.before
	newLines := d.after
	if way == Backwards {
		oldLines, newLines = newLines, oldLines
	}

	text, hasFile := files[d.File]
	switch {
	case d.File == "":
		return errors.New(`the diff must begin with a line such as "@@ engine/write.go", and have none of git's headers`)
	case !hasFile:
		return fmt.Errorf("the diff is for %q, and there is no such file", d.File)
	case slices.Equal(oldLines, newLines):
		return errors.New("the diff changes nothing; begin a line that goes with -, and one that comes with +")
	case len(oldLines) == 0:
		return fmt.Errorf("the diff does not show where it belongs in %s; add a line around it that stays", d.File)
	}

	pattern := patternFor(oldLines)
	places := len(pattern.FindAll(text, -1))
	if places != 1 {
		advice := "add lines around it that stay"
		if places == 0 {
			advice = whyNoFit(text, oldLines, newLines, way)
		}
		return fmt.Errorf("the diff fits %s in %d places, not one; %s", d.File, places, advice)
	}

	var replacement []byte
	for _, line := range newLines {
		replacement = append(replacement, line+"\n"...)
	}
	files[d.File] = pattern.ReplaceAllLiteral(text, replacement)
	return nil
}

// whyNoFit advises the author of a diff whose old lines are not in the text.
func whyNoFit(text []byte, oldLines, newLines []string, way Direction) string {
	mark := "-"
	if way == Backwards {
		mark = "+"
	}
	rule := fmt.Sprintf("the lines with %s are the code as it stands", mark)

	for _, line := range oldLines {
		if patternFor([]string{line}).Match(text) {
			continue
		}
		missing := fmt.Sprintf("%s, and the file has no line %q", rule, strings.TrimSpace(line))
		if len(newLines) > 0 && patternFor(newLines).Match(text) {
			return missing + ". Are + and - the wrong way round?"
		}
		return missing
	}
	return "the file has each of its lines, but not one after the other; blank lines and comments count too"
}

func tidy(files chapters.Files, name string, candidates []gosource.Import) error {
	file, err := gosource.Parse(name, files[name])
	if err != nil {
		return err
	}
	files[name], err = file.Tidy(candidates)
	return err
}

// patternFor matches the given lines, however they are indented.
func patternFor(lines []string) *regexp.Regexp {
	pattern := `(?m)`
	for _, line := range lines {
		code := strings.TrimSpace(line)
		pattern += `^[ \t]*` + regexp.QuoteMeta(code) + `\n`
	}
	return regexp.MustCompile(pattern)
}

var importLine = regexp.MustCompile(`(?m)^(?:import |\t)"([\w./-]+)"$`)

// likelyImports returns the packages that a diff may use without importing
// them: the usual ones, and those that any of the files imports.
func likelyImports(files chapters.Files) []gosource.Import {
	paths := strings.Fields(`bytes cmp encoding/binary errors fmt hash/crc32 hash/fnv io io/fs maps math math/bits
		math/rand/v2 os path/filepath runtime slices sort strconv strings sync sync/atomic time`)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// The imports come before the first function, and searching the rest is slow.
		head, _, _ := bytes.Cut(files[name], []byte("\nfunc "))
		for _, match := range importLine.FindAllSubmatch(head, -1) {
			paths = append(paths, string(match[1]))
		}
	}

	var imports []gosource.Import
	for _, path := range paths {
		imports = append(imports, gosource.NewImport(path))
	}
	return imports
}
