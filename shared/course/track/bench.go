package track

import (
	"errors"
	"os"
	"path/filepath"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
)

// Module returns the files with the go.mod and go.sum that make them a module, which
// uses this checkout's shared/.
func (s *Step) Module(files chapters.Files) (chapters.Files, error) {
	root := filepath.Dir(s.Chapter.Dir)
	module, err := moduleFiles(root, root)
	if err != nil {
		return nil, err
	}
	return files.With(module), nil
}

// writeModule writes files to dir as such a module.
func (s *Step) writeModule(dir string, files chapters.Files) error {
	module, err := s.Module(files)
	if err != nil {
		return err
	}
	return module.WriteTo(dir)
}

// A bench is a temporary module that holds our solution to a step. Variants of
// the solution are tested on it without changing it.
type bench struct {
	step *Step
	dir  string
}

// onBench calls use with a new bench, and then removes it.
func (s *Step) onBench(use func(b bench) error) error {
	dir, err := os.MkdirTemp("", "terrace")
	if err != nil {
		return err
	}
	err = s.writeModule(dir, s.After.Files)
	if err == nil {
		err = use(bench{step: s, dir: dir})
	}
	return errors.Join(err, os.RemoveAll(dir))
}

// try calls use with a runner for a variant of the solution.
func (b bench) try(variant chapters.Files, use func(r *gotest.Runner) error) error {
	return gotest.WithRunner(b.dir, b.step.After.Files.ChangesTo(variant), use)
}
