package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/prose"
)

// quizCommand captures the arguments of the command that a sheet or a key shows.
var quizCommand = regexp.MustCompile(`go run \./shared/course (quiz [^<\n]*)`)

func TestAClassSetKeepsItsSeedAndItsAnswersInAKeyThatReprintsIt(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "week 1")
	said := succeed(t, "quiz", "1", "--class", "3", "--out", dir)
	sheets := readFile(t, filepath.Join(dir, "sheets.html"))
	key := readFile(t, filepath.Join(dir, "key.html"))

	require.Equal(t, 3, strings.Count(sheets, "<article"))
	require.Contains(t, sheets, "part 1: sheet 3</h1>")
	require.NotRegexp(t, `\d{5}|seed|<td>[^<]`, sheets, "a sheet must show no seed and no answer")
	require.NotRegexp(t, `\d{19}`, said)
	require.Equal(t, 3*15, strings.Count(key, "<span>"), "the key must answer each blank")

	command := quizCommand.FindStringSubmatch(key)
	require.NoError(t, prose.CheckPaste(command[0]))
	again := t.TempDir()
	succeed(t, append(strings.Fields(command[1]), "--out", again)...)
	require.Equal(t, sheets, readFile(t, filepath.Join(again, "sheets.html")))
	require.Equal(t, key, readFile(t, filepath.Join(again, "key.html")))
}

func TestNothingReplacesTheKeyOfASet(t *testing.T) {
	dir := t.TempDir()
	succeed(t, "quiz", "1", "--class", "1", "--out", dir)
	path := filepath.Join(dir, "key.html")
	key := readFile(t, path)
	require.NoError(t, os.Remove(filepath.Join(dir, "sheets.html")))

	status, out := runTool("quiz", "1", "--class", "1", "--out", dir)
	require.NotZero(t, status)
	require.Contains(t, out, "key.html is there already")

	status, out = runTool("quiz", "1", "--seed", "7", "--answers", "--out", path)
	require.NotZero(t, status)
	require.Contains(t, out, "is the key of a class set")
	require.Equal(t, key, readFile(t, path))
}

func TestAPracticeSheetIsSavedAsItsFileNameSaysWithTheCommandThatRepeatsIt(t *testing.T) {
	sheet := succeed(t, "quiz", "1")
	command := strings.Fields(quizCommand.FindStringSubmatch(sheet)[1])

	markdown := filepath.Join(t.TempDir(), "sheet.md")
	require.NoError(t, os.WriteFile(markdown, []byte("an earlier sheet"), 0o644))
	succeed(t, append(command, "--out", markdown)...)
	require.Equal(t, sheet, readFile(t, markdown))

	page := filepath.Join(t.TempDir(), "Sheet.HTML")
	succeed(t, append(command, "--answers", "--out", page)...)
	require.Contains(t, readFile(t, page), strings.Join(command, " ")+" --answers</code>")
	require.Contains(t, readFile(t, page), "<td>not found</td>")
}

func TestMistakesAboutAClassSetNameTheirCauseAndWriteNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "set")
	mistakes := []struct{ arguments, cause string }{
		{"--class 0", "from 1 to 500 sheets"},
		{"--class -1", "from 1 to 500 sheets"},
		{"--class 501", "from 1 to 500 sheets"},
		{"--class 60 --seed 7", "could guess the seed 7"},
		{"--class 60 --seed seven", "give --seed the number"},
		{"--class 60 --answers", "leave --answers out"},
		{"--class 60 --out=", "give --out a folder"},
		{"--class 60 --out set.html", "give --out a folder"},
	}
	for _, mistake := range mistakes {
		status, out := runTool(append([]string{"quiz", "1", "--out", dir}, strings.Fields(mistake.arguments)...)...)
		require.Equal(t, 2, status, mistake.arguments)
		require.Contains(t, out, mistake.cause, mistake.arguments)
		require.NoDirExists(t, dir)
	}
}
