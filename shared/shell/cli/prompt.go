package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/progress"
	"example.com/terrace/shared/shell/script"
	"example.com/terrace/shared/simdisk"
)

// maxTyped is where the line editor stops taking characters.
const maxTyped = 4096

func terminal(r io.Reader) *os.File {
	if f, ok := r.(*os.File); ok && progress.IsTerminal(f) {
		return f
	}
	return nil
}

// prompt is the shell for a person: it has history and line editing.
func (c Chapter) prompt(cfg shell.Config, in *os.File, out io.Writer) error {
	where := "Data is in " + cfg.Dir
	if cfg.ReadOnly {
		where += ", which is open read-only"
	}
	if cfg.Sim != nil {
		where = "The disk is simulated"
	}
	banner := fmt.Sprintf("Terrace, part %d: %s\n%s. HELP lists the commands; EXIT or Ctrl-D leaves.\n", c.Part, c.Title, where)
	editor := newEditor(in, out, c.promptText())
	return converse(cfg, out, banner, func() (string, error) {
		text, err := readLine(editor, in)
		if errors.Is(err, io.EOF) {
			fmt.Fprintln(out)
		}
		return text, err
	})
}

func (c Chapter) promptText() string { return fmt.Sprintf("part%d> ", c.Part) }

// Rehearse prints what a person would see on typing the lines at the prompt,
// with a simulated disk.
func (c Chapter) Rehearse(lines []string, out io.Writer) error {
	return converse(shell.Config{Part: c.Part, Open: c.Open, Dir: "db", Sim: simdisk.New()}, out, "", func() (text string, _ error) {
		if len(lines) == 0 {
			return "", io.EOF
		}
		text = lines[0]
		lines = lines[1:]
		fmt.Fprintln(out, c.promptText()+text)
		return text, nil
	})
}

// converse answers each line that read gives, and goes on after an error.
func converse(cfg shell.Config, out io.Writer, banner string, read func() (string, error)) (err error) {
	typed := 0 // the line whose answer needs no echo
	cfg.Emit = func(e shell.Event) error {
		answer(out, e, e.Line.Number == typed && !e.Resumed)
		return nil
	}
	runner, err := shell.Start(cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()

	for fmt.Fprint(out, banner); ; {
		text, err := read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		line, err := script.Parse(text)
		if utf8.RuneCountInString(text) >= maxTyped {
			err = fmt.Errorf("the prompt takes fewer than %d characters a line; put this one in a script", maxTyped)
		}
		if err != nil {
			fmt.Fprintln(out, "error:", err)
			continue
		}
		typed++
		line.Number = typed
		if errors.Is(runner.Run(line), shell.ErrExit) {
			break
		}
	}
	typed = -1
	return runner.Finish()
}

// answer prints an event. The command that was just typed is not repeated.
func answer(out io.Writer, e shell.Event, justTyped bool) {
	first, rest := e.Result.Lines()
	switch {
	case !justTyped:
		fmt.Fprintln(out, e)
	case e.Result.Kind == shell.Error:
		fmt.Fprintln(out, "error:", e.Result.Remark)
	case first == string(shell.OK) && len(rest) > 0:
		fmt.Fprintln(out, strings.Join(rest, "\n"))
	default:
		fmt.Fprintln(out, strings.Join(append([]string{first}, rest...), "\n"))
	}
	if e.Problem != nil && (e.Line.Want != nil || e.Line.WantBlocked) {
		fmt.Fprintln(out, "error:", e.Problem)
	}
}

func newEditor(in io.Reader, out io.Writer, prompt string) *term.Terminal {
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, prompt)
	// The editor would drop a pasted tab, and so join two words.
	editor.AutoCompleteCallback = func(line string, pos int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		return line[:pos] + " " + line[pos:], pos + 1, true
	}
	return editor
}

// readLine holds the terminal in raw mode only while a line is being typed,
// so that Ctrl-C stops a long command as it would any program.
func readLine(editor *term.Terminal, in *os.File) (line string, err error) {
	fd := int(in.Fd())
	saved, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, term.Restore(fd, saved)) }()
	if width, height, err := term.GetSize(fd); err == nil && width > 0 {
		if err := editor.SetSize(width, height); err != nil {
			return "", err
		}
	}
	return editor.ReadLine()
}
