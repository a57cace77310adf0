package examples_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/web/api"
	"example.com/terrace/shared/web/examples"
	"example.com/terrace/shared/web/webtest"
)

// call makes a call as a page would.
func call[Response any](t *testing.T, c api.Chapter, name string, request any) (Response, error) {
	t.Helper()
	calls := api.Calls{}
	examples.AddCalls(calls, c)
	text, err := json.Marshal(request)
	require.NoError(t, err)

	var response Response
	text, err = calls.Answer(name, text)
	if err != nil {
		return response, err
	}
	require.NoError(t, json.Unmarshal(text, &response))
	return response, nil
}

// fromBook returns the example that the book makes of a transcript in part 4.
func fromBook(t *testing.T, transcript string) examples.Example {
	t.Helper()
	e, err := examples.FromTranscript(4, transcript, func(file string) ([]byte, error) {
		return os.ReadFile(filepath.Join("../../../part4-transactions-2pl", file))
	})
	require.NoError(t, err)
	return e
}

func run(t *testing.T, e examples.Example) (examples.Output, error) {
	t.Helper()
	return call[examples.Output](t, webtest.Part(e.Part), "examples.run", e)
}

func textOf(t *testing.T, e examples.Example) string {
	t.Helper()
	output, err := run(t, e)
	require.NoError(t, err)
	text := ""
	for _, line := range output.Lines {
		text += line.Prompt + line.Text + "\n"
	}
	return text
}

func TestATalkGivesItsTranscriptWhateverEndsItsLines(t *testing.T) {
	const transcript = "part4> PUT a 1\nok\npart4> GET a\n1\n"
	e := fromBook(t, transcript)
	require.Equal(t, transcript, textOf(t, e))

	e.Script = "\r\nPUT a 1\r\n  \rGET a\n\n"
	require.Equal(t, transcript, textOf(t, e))
}

func TestACommandLineGivesWhatTheTerminalGives(t *testing.T) {
	t.Chdir("../../../part4-transactions-2pl")
	for _, arguments := range []string{
		"demo lost-update",
		"DEMO Deadlock",
		"run --protocol read-committed anomalies/scripts/lost-update.txt",
		"explore ./anomalies/scripts/write-skew.txt --sample 5 --seed=2",
		"run r1(x) w2(x) c1 c2",
		"--help",
	} {
		var want strings.Builder
		want.WriteString("$ go run . " + arguments + "\n")
		e, err := examples.FromTranscript(4, want.String(), os.ReadFile)
		require.NoError(t, err)
		require.Zero(t, webtest.Part(4).Run(strings.Fields(arguments), strings.NewReader(""), &want))
		require.Equal(t, strings.TrimSpace(want.String()), strings.TrimSpace(textOf(t, e)))
	}
}

func TestAChangedDemoRunsOnEveryStoreAndClaimsNoVerdictThatItCannotKnow(t *testing.T) {
	e := fromBook(t, "$ go run . demo dirty-read\n")
	e.Script = strings.Replace(e.Script, "PUT balance 100", "PUT balance 777", 1)
	text := textOf(t, e)
	require.Contains(t, text, "GET balance → 777")
	require.Contains(t, text, "? no verdict: dirty-read:7: T2: GET balance: expected 100, got 777")
	require.NotContains(t, text, "broken rule")
	require.Equal(t, 2, strings.Count(text, "✓ holds"), "the cures still answer as expected")

	e.Script = "PUT a 1\nGET a"
	require.Equal(t, 3, strings.Count(textOf(t, e), "? no verdict"))
}

func TestACureWithItsOwnScriptIsSaidToMissTheChanges(t *testing.T) {
	const note = "Note: "
	e := fromBook(t, "$ go run . demo lost-update\n")
	require.NotContains(t, textOf(t, e), note)
	e.Script += "GET other\n"
	require.Contains(t, textOf(t, e), note)
}

func TestTheScriptAndTheLinkFollowTheArguments(t *testing.T) {
	prepare := func(arguments string) examples.Example {
		e := fromBook(t, "$ go run . demo dirty-read\n")
		e.Script = "T1: GET mine"
		e.Arguments = arguments
		e, err := call[examples.Example](t, webtest.Part(4), "examples.prepare", e)
		require.NoError(t, err)
		return e
	}

	other := prepare("$ go run . demo deadlock")
	require.Contains(t, other.Script, "T1 holds A and wants B")
	require.Equal(t, "lecture/#part=4&demo=deadlock", other.Link.Path)

	same := prepare("run anomalies/scripts/dirty-read.txt --protocol locking")
	require.Equal(t, "T1: GET mine", same.Script)
	require.Equal(t, examples.Link{Label: "Open in the lab", Path: "lab/#protocol=locking&script=", TakesScript: true}, same.Link)

	require.Equal(t, "T1: GET mine", prepare("run -").Script)
	require.Contains(t, prepare("run anomalies/scripts/lost-update-for-update.txt").Script, "FOR UPDATE")

	schedule := prepare(`run "r1(x) c1"`)
	require.Empty(t, schedule.File)
	require.Equal(t, "lab/#script=r1%28x%29%20c1", schedule.Link.Path)
}

func TestAFigureShowsThePictureWithItsNumberOrElseTheLast(t *testing.T) {
	e := fromBook(t, "part4> PUT a 1\npart4> LOCKS\npart4> INSPECT LOG\n")
	e.IsFigure = true
	for number, title := range map[int]string{0: ".wal", 1: "no locks", 2: ".wal", 9: ".wal"} {
		e.Picture = number
		output, err := run(t, e)
		require.NoError(t, err)
		require.Contains(t, output.Picture.Text, title)
		require.Contains(t, output.Picture.SVG, title)
	}

	e.Script = "GET a"
	output, err := run(t, e)
	require.NoError(t, err)
	require.Nil(t, output.Picture)
}

func TestWhatABrowserCannotDoIsRefusedWithTheReason(t *testing.T) {
	for arguments, reason := range map[string]string{
		"":                       "start with one of",
		"script.txt":             "start with one of",
		"demo deadlock --svg=x":  "--svg saves files",
		"demo deadlock -step":    "Demos page",
		"demo nothing":           `no demo "nothing"`,
		"crashtest --long":       "too long for a browser",
		"measure":                "add --exact",
		"run notes.txt":          "cannot read notes.txt",
		`run "r1(x)`:             "quote is not closed",
		strings.Repeat("x", 3e4): "up to 20000 bytes",
	} {
		_, err := run(t, examples.Example{Part: 4, Arguments: arguments})
		require.ErrorContains(t, err, reason)
	}

	for script, reason := range map[string]string{
		" \n":                                "nothing to run",
		"fill 9999999":                       "up to 200000 keys",
		"FILL 150000\nTRACE MISS 60000":      "up to 200000 keys",
		"UNPLUG AT 2 DURING FILL 300000":     "up to 200000 keys",
		"FILL 300000\nFILL -300000":          "up to 200000 keys",
		strings.Repeat("GET a\n", 201):       "up to 200 commands",
		"PUT a " + strings.Repeat("x", 20e3): "up to 20000 bytes",
	} {
		_, err := run(t, examples.Example{Part: 4, IsTalk: true, Script: script})
		require.ErrorContains(t, err, reason)
	}
}

func TestAMistakeInTheArgumentsIsAFailureWithTheTerminalsMessage(t *testing.T) {
	output, err := run(t, examples.Example{Part: 4, Program: ".", Arguments: "matrix --wide"})
	require.NoError(t, err)
	require.True(t, output.Failed)
	require.Contains(t, output.Lines[1].Text, "-wide")
}

func TestALongOutputIsCutAndSaysSo(t *testing.T) {
	script := strings.Repeat("HELP ALL\n", 100)
	output, err := run(t, examples.Example{Part: 5, IsTalk: true, Script: script})
	require.NoError(t, err)
	require.LessOrEqual(t, len(output.Lines), 2001)
	require.Contains(t, output.Lines[len(output.Lines)-1].Text, "a browser shows the first 2000")
}
