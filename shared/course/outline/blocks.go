package outline

import (
	"regexp"
	"slices"
	"strings"
)

// Block is a fenced block of code.
type Block struct {
	Line     int      // that of its opening fence, counted from 1
	Language string   // in lower case
	Lines    []string // without their line ends, and without the indentation of the fence

	// Unclosed is set if its closing fence was forgotten. It then has no lines, so that
	// it does not swallow the rest of the page.
	Unclosed bool

	start int // the offset of its opening fence
	end   int // the offset after its last line
}

// fenceLine captures the indentation, the fence and the language.
var fenceLine = regexp.MustCompile("^([ \t]*)(```+|~~~+)[ \t]*([^`\\s]*)[^`]*$")

// Blocks returns the fenced blocks of some Markdown.
func Blocks(markdown string) []Block {
	lines := slices.Collect(strings.Lines(markdown))

	var blocks []Block
	offset := 0
	for i := 0; i < len(lines); i++ {
		opening := fenceLine.FindStringSubmatch(lines[i])
		if opening == nil {
			offset += len(lines[i])
			continue
		}

		indentation := opening[1]
		length, closed := findClosing(lines[i+1:], opening[2])
		block := Block{Line: i + 1, Language: strings.ToLower(opening[3]), Unclosed: !closed, start: offset}
		for _, line := range lines[i+1 : i+1+length] {
			code := strings.TrimPrefix(line, indentation)
			block.Lines = append(block.Lines, strings.TrimSuffix(code, "\n"))
		}

		last := i
		if closed {
			last = i + length + 1
		}
		offset += len(strings.Join(lines[i:last+1], ""))
		block.end = offset
		blocks = append(blocks, block)
		i = last
	}
	return blocks
}

// findClosing returns how many lines come before the one that closes a fence. If the
// next such fence names a language, it opens another block, and this one is not closed.
func findClosing(lines []string, fence string) (length int, closed bool) {
	for i, line := range lines {
		match := fenceLine.FindStringSubmatch(line)
		if match == nil || !strings.HasPrefix(match[2], fence) {
			continue
		}
		if match[3] != "" {
			break
		}
		return i, true
	}
	return 0, false
}
