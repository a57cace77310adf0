package gotest

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	// routineLine matches the lines of go test that say nothing about a failure.
	routineLine = regexp.MustCompile(`(?m)^(=== (RUN|PAUSE|CONT|NAME)|\s*--- (PASS|SKIP)|FAIL$|FAIL\t|ok  \t|\?  +\t|#|\s+Test: ).*\n`)

	// errorTrace matches testify's list of callers, which repeats the line above it.
	errorTrace = regexp.MustCompile(`(?m)^\s+Error Trace:.*\n(\s+\S+\.(go|s):\d+\n)*`)

	// foreignFrame matches the two lines of a stack frame in the runtime or in package testing.
	foreignFrame = regexp.MustCompile(`(?m)^(created by )?(testing|runtime|panic|main\.main|internal|sync|time)[./(].*\n\t.*\n`)

	// bareGoroutine matches a goroutine whose frames were all foreign.
	bareGoroutine = regexp.MustCompile(`(?m)^goroutine \d+.*:\n\n`)
)

// Excerpt returns the start of some output without its noise, made safe to print.
func Excerpt(out string) string {
	const maxLines = 30
	const maxLineLength = 240

	for _, noise := range []*regexp.Regexp{routineLine, errorTrace, foreignFrame, bareGoroutine} {
		out = noise.ReplaceAllString(out, "")
	}
	lines := strings.Split(strings.Trim(out, "\n"), "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "...")
	}

	for i, line := range lines {
		shortened := fmt.Sprintf("%.*s", maxLineLength, strings.TrimRight(line, " \t\r"))
		lines[i] = Printable(shortened)
	}
	return strings.Join(lines, "\n")
}

// Printable replaces each character that could send a command to a terminal by "?".
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, text)
}
