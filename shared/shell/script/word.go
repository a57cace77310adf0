package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is a command's name or one of its arguments.
type Word struct {
	Text   string
	Quoted bool // a quoted word is never a keyword
}

// Is reports whether w is the keyword, in any letter case.
func (w Word) Is(keyword string) bool { return !w.Quoted && strings.EqualFold(w.Text, keyword) }

// String gives the word for a person to read; a very long one is cut short.
func (w Word) String() string {
	if w.Quoted || !printable(w.Text) || len(w.Text) > briefLength {
		return brief(w.Text, strconv.Quote)
	}
	return w.Text
}

// Join gives words as they could be typed.
func Join(words []Word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.String()
	}
	return strings.Join(texts, " ")
}

// results are the words that a value must not be mistaken for.
var results = []string{"blocked", "conflict", "deadlock", "error", "skipped", "empty"}

var needsQuotes = regexp.MustCompile("^$|^[#(`“”]|^//|[ \"=→]|->")

// Quote gives text as one word: bare where that reads back the same, and
// otherwise Go-quoted, so that stored bytes can never pose as a result or
// send commands to a terminal.
func Quote(text string) string {
	if !printable(text) || needsQuotes.MatchString(text) || slices.Contains(results, strings.ToLower(text)) {
		return strconv.Quote(text)
	}
	return text
}

const briefLength = 48

// Brief is Quote for drawings and messages: it cuts long text short.
func Brief[T string | []byte](text T) string { return brief(string(text), Quote) }

func brief(text string, quote func(string) string) string {
	if len(text) <= briefLength {
		return quote(text)
	}
	cut := briefLength / 2
	for cut > 0 && !utf8.RuneStart(text[cut]) {
		cut--
	}
	return quote(text[:cut]) + "…[" + strconv.Itoa(len(text)) + " bytes]"
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}
