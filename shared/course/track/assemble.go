package track

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// An assembly carries out a plan.
type assembly struct {
	before chapters.Files // our code before the step
	source chapters.Files // the chapter, with the step's interim declarations in place
	files  chapters.Files // the result so far
}

// assemble returns our code after the step.
func (s *Step) assemble(p plan, final chapters.Files) (chapters.Files, error) {
	interim, err := chapters.ReadFiles(filepath.Join(s.Dir, "testdata", "interim"), ".")
	if err != nil {
		return nil, err
	}
	moveToWorkspace(interim, s.Chapter)

	a := assembly{before: s.Before.Files, source: maps.Clone(final), files: s.Before.Files.With(nil)}
	for _, name := range interim.Names() {
		a.source[name], err = withInterim(name, final[name], interim[name])
		if err != nil {
			s.addFault(err)
		}
		isNamed := slices.ContainsFunc(p, func(line planLine) bool {
			return line.covers(name)
		})
		if !isNamed {
			s.addFault(fmt.Errorf("the plan does not name %s, which has an interim form", name))
		}
	}

	for _, line := range p {
		if err := a.carryOut(line); err != nil {
			s.addFault(fmt.Errorf("plan.txt:%d: %w", line.number, err))
		}
	}
	if s.IsLast {
		a.takeAll(final, isOutsideEngine)
		s.checkIsChapter(a.files, final)
	}
	return a.files, nil
}

func isOutsideEngine(name string) bool {
	return !strings.HasPrefix(name, "engine/")
}

func (s *Step) checkIsChapter(files, final chapters.Files) {
	differing := files.ChangesTo(final).Names()
	if len(differing) > 0 {
		s.addFault(fmt.Errorf("after this last step, these are not as in the chapter: %s", strings.Join(differing, " ")))
	}
}

func (a assembly) carryOut(line planLine) error {
	var from chapters.Files
	switch line.verb {
	case write, give:
		from = a.source
	case later:
		from = a.before
	case drop:
		from = nil
	case same, test:
		return nil
	}

	known := slices.Concat(a.source.Names(), a.before.Names())
	if !slices.ContainsFunc(known, line.covers) && !isTranscript(line.path) {
		return fmt.Errorf("there is no %s", line.path)
	}
	if len(line.names) == 0 {
		a.takeAll(from, line.covers)
		return nil
	}
	return a.takeDecls(from, line.path, line.names)
}

// takeAll makes the chosen files as they are in from. Those that from lacks go.
func (a assembly) takeAll(from chapters.Files, chosen func(name string) bool) {
	maps.DeleteFunc(a.files, func(name string, _ []byte) bool {
		return chosen(name)
	})
	for name, text := range from {
		if chosen(name) {
			a.files[name] = text
		}
	}
}

// takeDecls makes some declarations of a file as they are in from. Those that
// from lacks go.
func (a assembly) takeDecls(from chapters.Files, name string, declNames []string) error {
	file, err1 := parseIfThere(name, a.files[name])
	other, err2 := parseIfThere(name, from[name])
	source, err3 := parseIfThere(name, a.source[name])
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	if file.Header == "" {
		file.Header = other.Header
	}

	for _, declName := range declNames {
		d, isInOther := other.Find(declName)
		i := file.Index(declName)
		switch {
		case isInOther && i >= 0:
			file.Decls[i] = d
		case isInOther:
			file.Insert(d, other)
		case i >= 0:
			file.Decls = slices.Delete(file.Decls, i, i+1)
		case source.Index(declName) < 0:
			return fmt.Errorf("%s has no %s", name, declName)
		}
	}

	if file.Header == "" {
		return nil
	}
	if hasSameDecls(file, source) {
		a.files[name] = a.source[name]
		return nil
	}
	text, err := file.Tidy(other.Imports)
	if err != nil {
		return err
	}
	a.files[name] = text
	return nil
}

func parseIfThere(name string, text []byte) (gosource.File, error) {
	if text == nil {
		return gosource.File{}, nil
	}
	return gosource.Parse(name, text)
}

func hasSameDecls(a, b gosource.File) bool {
	differs := func(d gosource.Decl) bool {
		other, _ := b.Find(d.Name)
		return other.Text() != d.Text()
	}
	return b.Header != "" && len(a.Decls) == len(b.Decls) && !slices.ContainsFunc(a.Decls, differs)
}

// withInterim returns a chapter's file in which interim declarations stand in
// for the final ones. An interim package comment does so too.
func withInterim(name string, final, interim []byte) ([]byte, error) {
	if final == nil || !strings.HasSuffix(name, ".go") {
		return interim, nil
	}
	file, err1 := gosource.Parse(name, final)
	standIns, err2 := gosource.Parse(name, interim)
	if err := errors.Join(err1, err2); err != nil {
		return final, err
	}

	if !bytes.HasPrefix(interim, []byte("package ")) {
		file.Header = standIns.Header
	}
	for _, d := range standIns.Decls {
		i := file.Index(d.Name)
		if i >= 0 {
			file.Decls[i] = d
		} else {
			file.Insert(d, standIns)
		}
	}
	return file.Tidy(standIns.Imports)
}
