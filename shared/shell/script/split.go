package script

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// maxWords bounds the memory that one line can take.
const maxWords = 10_000

// split cuts text into groups of words, with an arrow between each two.
func split(text string) (groups [][]Word, comment string, err error) {
	groups = [][]Word{nil}
	remark := "" // the remark just passed, if any
	for count := 0; count <= maxWords; count++ {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		if text == "" {
			return groups, remark, nil
		}
		if strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") {
			return groups, text, nil
		}
		if rest, ok := cutArrow(text); ok {
			groups = append(groups, nil)
			text = rest
			remark = ""
			continue
		}
		if text[0] == '(' {
			remark, text, err = cutRemark(text)
			if err != nil {
				return nil, "", err
			}
			continue
		}
		if remark != "" {
			return nil, "", fmt.Errorf("words follow the remark %s; move it to the end, or put it in double quotes if it is an argument", Brief(remark))
		}
		var word Word
		word, text, err = cutWord(text, len(groups) > 1)
		if err != nil {
			return nil, "", err
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], word)
	}
	return nil, "", fmt.Errorf("the line has more than %d words; put a long value in double quotes", maxWords)
}

func cutArrow(text string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, "→")
	if ok {
		return rest, true
	}
	return strings.CutPrefix(text, "->")
}

func cutRemark(text string) (remark, rest string, err error) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return text[:i+1], text[i+1:], nil
			}
		}
	}
	return "", "", errors.New("a remark opens with ( and never closes; add ), or put the word in double quotes")
}

func endsWord(r rune) bool { return unicode.IsSpace(r) || r == '→' }

// cutWord takes one word off text. In an expected result a word may also be
// a scanned row, key=value, with either side quoted.
func cutWord(text string, expected bool) (word Word, rest string, err error) {
	if expected {
		if row, rest, ok := cutRow(text); ok {
			return Word{Text: row}, rest, nil
		}
	}
	if text[0] == '"' || text[0] == '`' {
		return cutQuoted(text)
	}
	if strings.HasPrefix(text, "“") || strings.HasPrefix(text, "”") {
		return Word{}, "", errors.New(`curly quotes do not quote; use straight ones, as in "two words"`)
	}
	end := strings.IndexFunc(text, endsWord)
	if end < 0 {
		end = len(text)
	}
	bare := strings.TrimSuffix(text[:end], "->")
	if strings.Contains(bare, "->") {
		return Word{}, "", fmt.Errorf("%s may be one word or an expectation; put spaces around the arrow, or the word in double quotes", Brief(bare))
	}
	return Word{Text: bare}, text[len(bare):], nil
}

func cutQuoted(text string) (word Word, rest string, err error) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil && strings.Count(text, text[:1])-strings.Count(text, `\"`) < 2 {
		return Word{}, "", fmt.Errorf("a quote opens and never closes; end the string with %s", text[:1])
	}
	if err != nil {
		return Word{}, "", errors.New(`a quoted string has a bad escape; use Go's (\n, \", \x00), and \\ for a backslash`)
	}
	rest = text[len(quoted):]
	if _, arrow := cutArrow(rest); rest != "" && !arrow && strings.IndexFunc(rest, endsWord) != 0 {
		return Word{}, "", errors.New(`text touches a closing quote; add a space, or write a quote inside a string as \"`)
	}
	word.Text, err = strconv.Unquote(quoted)
	word.Quoted = true
	return word, rest, err
}

// cutRow takes key=value off text, and gives it as Row would.
func cutRow(text string) (row, rest string, ok bool) {
	key, rest := cutSide(text, func(r rune) bool { return r == '=' || endsWord(r) })
	rest, ok = strings.CutPrefix(rest, "=")
	if !ok {
		return "", "", false
	}
	value, rest := cutSide(rest, endsWord)
	if raw := text[:len(text)-len(rest)]; !strings.Contains(raw, `"`) {
		return raw, rest, true
	}
	return Row(key, value), rest, true
}

func cutSide(text string, ends func(rune) bool) (side, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		side, _ = strconv.Unquote(quoted)
		return side, text[len(quoted):]
	}
	if end := strings.IndexFunc(text, ends); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// Row gives one entry of a scan as one word.
func Row(key, value string) string { return Quote(key) + "=" + Quote(value) }
