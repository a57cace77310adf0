package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/args"
	"example.com/terrace/shared/shell/progress"
	"example.com/terrace/shared/simdisk"
)

func (c Chapter) defaultDir() string { return filepath.Join(".data", fmt.Sprint("part", c.Part)) }

func (c Chapter) shell(argv []string, std Streams) error {
	flags := args.Flags()
	dir := flags.String("dir", c.defaultDir(), "")
	sim := flags.Bool("sim", false, "")
	readOnly := flags.Bool("read-only", false, "")
	rest, err := args.Parse(flags, argv, 1)
	if err != nil {
		return err
	}
	cfg := shell.Config{Part: c.Part, Open: c.Open, Dir: *dir, ReadOnly: *readOnly, Emit: shell.Transcribe(std.Out)}
	cfg.Progress = func(status func() string) func() { return progress.Show(std.Err, status) }
	if *sim {
		if *dir != c.defaultDir() {
			return args.Mistake(errors.New("--sim keeps nothing, so it cannot go with --dir"))
		}
		if *readOnly {
			return args.Mistake(errors.New("--sim starts with an empty disk, so it cannot go with --read-only"))
		}
		cfg.Dir = "db"
		cfg.Sim = simdisk.New()
	}

	path := args.At(rest, 0)
	if in := terminal(std.In); path == "" && in != nil && progress.IsTerminal(std.Out) {
		return c.prompt(cfg, in, std.Out)
	}
	return withScript(path, std, func(name string, text io.Reader) error { return shell.Play(cfg, name, text) })
}

// withScript calls use with the file at path, or with standard input for "" or "-".
func withScript(path string, std Streams, use func(name string, text io.Reader) error) error {
	if path == "" || path == "-" {
		return use("stdin", std.In)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return args.Mistake(fmt.Errorf("%s is a directory, not a script; to keep data there, write --dir %[1]s", path))
	}
	file, err := os.Open(path)
	if err != nil {
		return args.Mistake(fmt.Errorf("cannot read the script: %w", err))
	}
	return errors.Join(use(path, file), file.Close())
}
