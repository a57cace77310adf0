package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/terrace/shared/args"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
)

func (c Chapter) defaultDir() string { return filepath.Join(".data", fmt.Sprint("part", c.Part)) }

func (c Chapter) shell(argv []string, std Streams) error {
	flags := args.Flags()
	dir, sim := flags.String("dir", c.defaultDir(), ""), flags.Bool("sim", false, "")
	rest, err := args.Parse(flags, argv, 1)
	if err != nil {
		return err
	}
	cfg := shell.Config{Part: c.Part, Open: c.Open, Dir: *dir, Emit: shell.Transcribe(std.Out), Progress: progressOn(std.Err)}
	if *sim {
		if *dir != c.defaultDir() {
			return args.Mistake(errors.New("--sim keeps nothing, so it cannot go with --dir"))
		}
		cfg.Dir, cfg.Sim = "db", simdisk.New()
	}

	path := args.At(rest, 0)
	if path == "" || path == "-" {
		if in := terminal(std.In); in != nil && isTerminal(std.Out) {
			return c.prompt(cfg, in, std.Out)
		}
		return shell.Play(cfg, "stdin", std.In)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return args.Mistake(fmt.Errorf("%s is a directory, not a script; to keep data there, write --dir %[1]s", path))
	}
	file, err := os.Open(path)
	if err != nil {
		return args.Mistake(fmt.Errorf("cannot read the script: %w", err))
	}
	return errors.Join(shell.Play(cfg, path, file), file.Close())
}
