// Package outline finds the structure of a Markdown page that a person has typed, and
// remembers the line on which each piece stands, so that a message can point to it.
package outline

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Text is a page, or a piece of one.
type Text struct {
	Line int    // the line of the page on which it begins, counted from 1
	Raw  string // as it was typed

	// Prose is Raw with an x for each byte of code, so that an offset in one is also an
	// offset in the other. Search it for structure: a "## " in a listing is no heading.
	Prose string
}

// These are what editors put into a file without showing it.
var invisibles = strings.NewReplacer("\uFEFF", "", "\r\n", "\n", "\r", "\n", "\u00A0", " ")

var (
	codeSpan = regexp.MustCompile("`[^`\n]+`")
	comment  = regexp.MustCompile(`(?s)<!--.*?-->`)
)

// Read reads a page, and leaves its HTML comments out.
func Read(path string) (Text, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return Text{}, err
	}
	if !utf8.Valid(content) {
		return Text{}, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", path)
	}
	page := New(invisibles.Replace(string(content)))
	return page.withoutComments(), nil
}

// New returns the Text of some Markdown whose lines end with "\n".
func New(markdown string) Text {
	prose := []byte(markdown)
	for _, block := range Blocks(markdown) {
		hide(prose[block.start:block.end])
	}
	for _, span := range codeSpan.FindAllIndex(prose, -1) {
		hide(prose[span[0]:span[1]])
	}
	return Text{Line: 1, Raw: markdown, Prose: string(prose)}
}

func hide(code []byte) {
	for i, b := range code {
		if b != '\n' {
			code[i] = 'x'
		}
	}
}

// withoutComments keeps only the line ends of a comment, so later lines keep their numbers.
func (t Text) withoutComments() Text {
	var kept strings.Builder
	next := 0
	for _, span := range comment.FindAllStringIndex(t.Prose, -1) {
		lineEnds := strings.Count(t.Raw[span[0]:span[1]], "\n")
		kept.WriteString(t.Raw[next:span[0]])
		kept.WriteString(strings.Repeat("\n", lineEnds))
		next = span[1]
	}
	kept.WriteString(t.Raw[next:])
	return New(kept.String())
}

// Slice returns the piece between two offsets.
func (t Text) Slice(from, to int) Text {
	line := t.Line + strings.Count(t.Raw[:from], "\n")
	return Text{Line: line, Raw: t.Raw[from:to], Prose: t.Prose[from:to]}
}

// From returns the piece from an offset to the end.
func (t Text) From(offset int) Text {
	return t.Slice(offset, len(t.Raw))
}

// Trimmed returns the text without the white space around it.
func (t Text) Trimmed() Text {
	kept := strings.TrimSpace(t.Raw)
	from := strings.Index(t.Raw, kept)
	return t.Slice(from, from+len(kept))
}

// CutLine returns the first line, and what follows it.
func (t Text) CutLine() (string, Text) {
	first, rest, _ := strings.Cut(t.Raw, "\n")
	return first, t.From(len(t.Raw) - len(rest))
}

// Split cuts the text before each match that is not in code. It returns what comes
// before the first match, and then a piece for each match.
func (t Text) Split(start *regexp.Regexp) (before Text, pieces []Text) {
	rest := t
	consumed := 0
	for _, match := range start.FindAllStringIndex(t.Prose, -1) {
		length := match[0] - consumed
		pieces = append(pieces, rest.Slice(0, length))
		rest = rest.From(length)
		consumed = match[0]
	}
	pieces = append(pieces, rest)
	return pieces[0], pieces[1:]
}
