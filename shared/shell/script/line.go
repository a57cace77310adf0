// Package script reads the small language of the shell. One line is one
// command:
//
//	line        = [label ":"] word... [arrow "blocked"] [arrow word...] [comment]
//	word        = bare word | Go-quoted string
//	arrow       = "→" | "->"
//	comment     = "#" ... | "//" ... | "(" remark ")"
//
// The package knows no commands, only this shape.
package script

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Line is one parsed line. It has no Words if it is blank or a comment.
type Line struct {
	Number      int
	Label       string // in upper case; empty if there is none
	Words       []Word
	WantBlocked bool   // the command is expected to wait
	Want        []Word // the result expected in the end, if any
	Comment     string // the comment that ended the line, if any
}

// String gives the label and the command, without expectation or comment.
func (l Line) String() string {
	if l.Label == "" {
		return l.Command()
	}
	return l.Label + ": " + l.Command()
}

// Source is String with nothing cut short, so that it can be run again.
func (l Line) Source() string {
	var words []string
	if l.Label != "" {
		words = append(words, l.Label+":")
	}
	for _, w := range l.Words {
		if w.Quoted || !printable(w.Text) {
			w.Text = strconv.Quote(w.Text)
		}
		words = append(words, w.Text)
	}
	return strings.Join(words, " ")
}

// Command gives the words of the line, as they could be typed.
func (l Line) Command() string { return Join(l.Words) }

// Is reports whether the line starts with the given keywords.
func (l Line) Is(keywords ...string) bool {
	for i, keyword := range keywords {
		if i >= len(l.Words) || !l.Words[i].Is(keyword) {
			return false
		}
	}
	return true
}

// A space may come before the colon only after a digit: "T1 : GET a" has a
// label, and "GET :a" has a key.
var labelPrefix = regexp.MustCompile(`^[\s\pZ]*(\pL[\pL\pN_]*|\pL[\pL\pN_]*\pN[\s\pZ]+):`)

// Parse parses one line of text.
func Parse(text string) (Line, error) {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return Line{}, errors.New(`this is not UTF-8 text; save the script as UTF-8, and write other bytes as "\xff"`)
	}
	var line Line
	if m := labelPrefix.FindStringSubmatch(text); m != nil {
		line.Label = strings.ToUpper(strings.TrimSpace(m[1]))
		text = text[len(m[0]):]
	}
	groups, comment, err := split(text)
	if err != nil {
		return Line{}, err
	}
	line.Words = groups[0]
	line.Comment = comment
	wants := groups[1:]
	if len(line.Words) == 0 && (line.Label != "" || len(wants) > 0) {
		return Line{}, errors.New("the command is missing; write it on the same line, as in T1: GET key → value")
	}
	for _, want := range wants {
		switch {
		case len(want) == 0:
			return Line{}, errors.New("nothing follows the arrow; add the result you expect, or remove the arrow")
		case line.Want != nil:
			return Line{}, fmt.Errorf("%s is already expected; only blocked can be followed by a second arrow", Join(line.Want))
		case len(want) == 1 && want[0].Is("blocked"):
			line.WantBlocked = true
		default:
			line.Want = want
		}
	}
	return line, nil
}
