package gotest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"example.com/terrace/shared/course/chapters"
)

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

		standIn := filepath.Join(scratch, fmt.Sprintf("%d-%s", len(replace), filepath.Base(path)))
		if err := os.WriteFile(standIn, text, 0o644); err != nil {
			return "", err
		}
		replace[path] = standIn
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
