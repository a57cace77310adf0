// Package patch applies the small diffs that stand in the course's Markdown: a
// bug hunt's fix, an extension's edits, and the mistakes that tests must catch.
package patch

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// diffBlock captures the file and the lines of a diff:
//
//	```diff
//	@@ engine/write.go
//	 a line that stays
//	-a line that goes
//	+a line that comes
//	```
var diffBlock = regexp.MustCompile("(?s)```diff\n@@ (\\S+)\n(.*?)```")

// A Direction is the way in which a diff is applied. A bug hunt's diff is its
// fix, so applying it backwards plants the bug.
type Direction int

// These are the two directions.
const (
	Forwards Direction = iota
	Backwards
)

// Apply applies each diff in the Markdown to its file, and then mends the imports.
func Apply(files chapters.Files, markdown string, way Direction) error {
	changed := map[string]bool{}
	for _, match := range diffBlock.FindAllStringSubmatch(markdown, -1) {
		name := match[1]
		oldLines, newLines := sidesOf(match[2])
		if way == Backwards {
			oldLines, newLines = newLines, oldLines
		}

		pattern := patternFor(oldLines)
		places := pattern.FindAll(files[name], -1)
		if len(places) != 1 {
			return fmt.Errorf("its diff fits %s in %d places, not one", name, len(places))
		}
		replacement := strings.Join(newLines, "")
		files[name] = pattern.ReplaceAllLiteral(files[name], []byte(replacement))
		changed[name] = true
	}

	candidates := likelyImports(files)
	for name := range changed {
		file, err := gosource.Parse(name, files[name])
		if err != nil {
			return err
		}
		files[name], err = file.Tidy(candidates)
		if err != nil {
			return err
		}
	}
	return nil
}

// sidesOf returns the lines before a diff and those after it, each with its newline.
func sidesOf(diff string) (before, after []string) {
	for line := range strings.Lines(diff) {
		mark := line[0]
		code := strings.TrimSuffix(line[1:], "\n") + "\n"
		switch mark {
		case '-':
			before = append(before, code)
		case '+':
			after = append(after, code)
		default:
			before = append(before, code)
			after = append(after, code)
		}
	}
	return before, after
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
		for _, match := range importLine.FindAllSubmatch(files[name], -1) {
			paths = append(paths, string(match[1]))
		}
	}

	var imports []gosource.Import
	for _, path := range paths {
		imports = append(imports, gosource.NewImport(path))
	}
	return imports
}
