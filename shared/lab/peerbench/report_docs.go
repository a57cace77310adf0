package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// The page has a section for each report, between two marks:
//
//	<!-- peers -->
//	…
//	<!-- end -->
const (
	pageName  = "performance.md"
	chartName = "performance.svg"
	endMark   = "<!-- end -->"
)

// splitPage returns what comes before a section of the page and what comes after
// it, both with their marks.
func splitPage(docs, section string) (before, after string, err error) {
	path := filepath.Join(docs, pageName)
	page, err := os.ReadFile(path)
	if err != nil {
		return "", "", err
	}

	beginMark := "<!-- " + section + " -->\n"
	before, rest, hasBegin := strings.Cut(string(page), beginMark)
	_, after, hasEnd := strings.Cut(rest, endMark)
	if !hasBegin || !hasEnd {
		return "", "", fmt.Errorf("%s has no section from %q to %q", path, beginMark, endMark)
	}
	return before + beginMark, endMark + after, nil
}

// writeSection replaces one section of the page by text.
func writeSection(docs, section, text string) error {
	before, after, err := splitPage(docs, section)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(docs, pageName), []byte(before+text+after), 0o644)
}

func writeChart(docs, svg string) error {
	return os.WriteFile(filepath.Join(docs, chartName), []byte(svg), 0o644)
}
