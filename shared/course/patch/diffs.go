package patch

import (
	"path"
	"regexp"
	"strings"

	"example.com/terrace/shared/course/outline"
)

// Diff is one change to one file. A block may hold several, each under its own @@ line:
//
//	```diff
//	@@ engine/write.go
//	 a line that stays
//	-a line that goes
//	+a line that comes
//	```
type Diff struct {
	Line int    // where it begins in the Markdown, counted from 1
	File string // empty if it does not begin as it should

	before []string
	after  []string
}

// fileLine captures the file of a line such as "@@ engine/write.go".
var fileLine = regexp.MustCompile(`^@@\s*(\S+)\s*$`)

// Diffs returns the diffs of some Markdown.
func Diffs(markdown string) []Diff {
	var diffs []Diff
	for _, block := range outline.Blocks(markdown) {
		if block.Language == "diff" {
			diffs = append(diffs, diffsOf(block)...)
		}
	}
	return diffs
}

func diffsOf(block outline.Block) []Diff {
	var diffs []Diff
	for i, line := range block.Lines {
		match := fileLine.FindStringSubmatch(line)
		switch {
		case match != nil:
			file := path.Clean(strings.ReplaceAll(match[1], `\`, "/"))
			diffs = append(diffs, Diff{Line: block.Line + 1 + i, File: file})
		case len(diffs) > 0:
			diffs[len(diffs)-1].add(line)
		case strings.TrimSpace(line) != "":
			return []Diff{{Line: block.Line}}
		}
	}
	if len(diffs) == 0 {
		return []Diff{{Line: block.Line}}
	}
	return diffs
}

func (d *Diff) add(line string) {
	switch {
	case strings.HasPrefix(line, "-"):
		d.before = append(d.before, line[1:])
	case strings.HasPrefix(line, "+"):
		d.after = append(d.after, line[1:])
	default:
		code := strings.TrimPrefix(line, " ")
		d.before = append(d.before, code)
		d.after = append(d.after, code)
	}
}
