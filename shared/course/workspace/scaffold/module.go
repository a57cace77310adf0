package scaffold

import (
	"go/version"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"example.com/terrace/shared/course/chapters"
)

// ModuleChanges returns go.mod and go.sum with what the course requires, if dir's lack any of it.
func (s Scaffold) ModuleChanges(dir string) (chapters.Files, error) {
	onDisk, err := chapters.ReadNamed(dir, "go.mod", "go.sum")
	if err != nil {
		return nil, err
	}

	merged := s.Module.With(nil)
	if mine, ok := onDisk["go.mod"]; ok {
		merged["go.mod"], err = mergeGoMod(mine, s.Module["go.mod"])
		if err != nil {
			return nil, err
		}
	}
	if mine, ok := onDisk["go.sum"]; ok {
		merged["go.sum"] = mergeGoSum(mine, s.Module["go.sum"])
	}
	return onDisk.ChangesTo(merged), nil
}

// mergeGoMod raises the versions of Go and of each module to at least ours. If
// none is too low, it returns the learner's text as it is.
func mergeGoMod(myText, ourText []byte) ([]byte, error) {
	mine, err := modfile.Parse("go.mod", myText, nil)
	if err != nil {
		return nil, err
	}
	ours, err := modfile.Parse("go.mod", ourText, nil)
	if err != nil {
		return nil, err
	}
	before := modfile.Format(mine.Syntax)

	if mine.Go == nil || version.Compare("go"+mine.Go.Version, "go"+ours.Go.Version) < 0 {
		if err := mine.AddGoStmt(ours.Go.Version); err != nil {
			return nil, err
		}
	}
	for _, required := range ours.Require {
		if err := require(mine, required); err != nil {
			return nil, err
		}
	}

	if slices.Equal(before, modfile.Format(mine.Syntax)) {
		return myText, nil
	}
	mine.SetRequireSeparateIndirect(mine.Require)
	mine.Cleanup()
	return mine.Format()
}

func require(file *modfile.File, required *modfile.Require) error {
	module := required.Mod
	i := slices.IndexFunc(file.Require, func(r *modfile.Require) bool {
		return r.Mod.Path == module.Path
	})
	if i < 0 {
		file.AddNewRequire(module.Path, module.Version, required.Indirect)
		return nil
	}
	if semver.Compare(file.Require[i].Mod.Version, module.Version) < 0 {
		return file.AddRequire(module.Path, module.Version)
	}
	return nil
}

// mergeGoSum returns the lines of both. If ours adds none, it returns the learner's text as it is.
func mergeGoSum(mine, ours []byte) []byte {
	myLines := distinctLines(string(mine))
	lines := distinctLines(string(mine) + "\n" + string(ours))
	if len(lines) == len(myLines) {
		return mine
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}

func distinctLines(text string) []string {
	lines := strings.FieldsFunc(text, func(r rune) bool {
		return r == '\n' || r == '\r'
	})
	slices.Sort(lines)
	return slices.Compact(lines)
}
