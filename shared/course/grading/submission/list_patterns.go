package submission

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// expand returns the paths that an argument stands for. A Unix shell expands a
// pattern itself, but cmd.exe and PowerShell leave that to the program.
func expand(argument string) ([]string, error) {
	if argument == "" {
		return nil, errors.New("an empty argument names no folder or zip file")
	}
	if exists(argument) {
		return []string{argument}, nil
	}

	paths := glob(filepath.Clean(argument))
	if os.IsPathSeparator(argument[len(argument)-1]) {
		paths = slices.DeleteFunc(paths, isNoFolder)
	}
	switch {
	case len(paths) > 0:
		return paths, nil
	case isInZip(argument):
		return []string{argument}, nil
	case strings.ContainsAny(argument, "*?"):
		return nil, fmt.Errorf("nothing matches %s", quote(argument))
	default:
		return nil, fmt.Errorf("there is no folder or zip file %s", quote(argument))
	}
}

// glob differs from filepath.Glob in two ways. A name that exists is taken as it
// is, so that "class [2027]/*" works. And as in a shell, * does not match a leading dot.
func glob(pattern string) []string {
	if exists(pattern) {
		return []string{pattern}
	}
	parent := filepath.Dir(pattern)
	if parent == pattern {
		return nil
	}

	last := filepath.Base(pattern)
	var paths []string
	for _, dir := range glob(parent) {
		if isNoFolder(dir) {
			continue
		}
		literal := filepath.Join(dir, last)
		if exists(literal) {
			paths = append(paths, literal)
			continue
		}
		entries, _ := os.ReadDir(dir) // As in a shell, what cannot be listed has no matches.
		for _, e := range entries {
			if matches(last, e.Name()) {
				paths = append(paths, filepath.Join(dir, e.Name()))
			}
		}
	}
	return paths
}

func matches(pattern, name string) bool {
	if strings.HasPrefix(name, ".") && !strings.HasPrefix(pattern, ".") {
		return false
	}
	if runtime.GOOS == "windows" {
		pattern = strings.ToLower(pattern)
		name = strings.ToLower(name)
	}
	matched, err := filepath.Match(pattern, name)
	return matched && err == nil
}

// exists is also true of a path that we may not look at, so that Read reports it.
func exists(path string) bool {
	_, err := os.Lstat(path)
	isPattern := strings.ContainsAny(path, "*?")
	return err == nil || (errors.Is(err, fs.ErrPermission) && !isPattern)
}

func isNoFolder(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.IsDir()
}

func isInZip(path string) bool {
	var r reader
	defer r.close()

	e, err := r.locate(path)
	return err == nil && e.archive != nil
}
