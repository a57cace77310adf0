package gotest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"

	"example.com/terrace/shared/course/chapters"
)

// standIns is the folder that holds an overlay's contents, under their own names.
const standIns = "stand-ins"

var standInPrefix = regexp.MustCompile(`(?m)^(\t*).*?[/\\]` + standIns + `[/\\]`)

// withRealNames makes the compiler's messages name the files, and not their stand-ins.
func withRealNames(out string) string {
	return standInPrefix.ReplaceAllString(out, "$1")
}

// Overlay returns a flag with which the go command sees other contents in some
// of the files under dir, while the files themselves stay as they are. A nil
// content hides a file. What the flag needs is written to the folder scratch.
func Overlay(dir string, files chapters.Files, scratch string) (string, error) {
	replace := map[string]string{}
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if text == nil {
			replace[path] = ""
			continue
		}
		replace[path] = filepath.Join(scratch, standIns, filepath.FromSlash(name))
	}
	if err := (chapters.Files{}).With(files).WriteTo(filepath.Join(scratch, standIns)); err != nil {
		return "", err
	}

	description, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(scratch, "overlay.json")
	if err := os.WriteFile(path, description, 0o644); err != nil {
		return "", err
	}
	return "-overlay=" + path, nil
}
