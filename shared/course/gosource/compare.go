package gosource

import (
	"go/scanner"
	"go/token"
	"slices"
)

// SameCode reports whether two pieces of Go differ only in comments and layout.
func SameCode(a, b string) bool {
	return a == b || slices.Equal(Tokens(a), Tokens(b))
}

// Tokens returns the words and signs of some code. It leaves out comments, and
// the commas and semicolons that come and go with line breaks.
func Tokens(code string) []string {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, 0)

	var tokens []string
	for {
		_, kind, literal := s.Scan()
		switch {
		case kind == token.EOF:
			return tokens
		case kind == token.SEMICOLON || kind == token.COMMA:
			continue
		case literal != "":
			tokens = append(tokens, literal)
		default:
			tokens = append(tokens, kind.String())
		}
	}
}
