package site

import (
	"encoding/hex"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// dumpedBytes is how much of a binary file its page shows.
const dumpedBytes = 1024

// A namedLink is a piece of a path, or an entry of a folder. One with no page has no link.
type namedLink struct {
	Name string
	Link string
}

// addSources adds a page for each file and folder that the book links to, and for all
// that is in those folders.
func (b *book) addSources() error {
	// Listing a folder makes b.sources longer. All must be known before any page is
	// made, since a page links to those of the folders above it that have one.
	folders := map[string][]namedLink{}
	seen := 0
	for seen < len(b.sources) {
		name := b.sources[seen]
		seen++
		info, err := fs.Stat(b.repo, name)
		if err == nil && info.IsDir() {
			folders[name], err = b.listFolder(name)
		}
		if err != nil {
			return err
		}
	}

	for _, name := range b.sources {
		var err error
		entries, isFolder := folders[name]
		if isFolder {
			err = b.addFolder(name, entries)
		} else {
			err = b.addFile(name)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// listFolder returns the folders in a folder, and then its files. It leaves out what is
// hidden and what npm has installed, which are no part of the course.
func (b *book) listFolder(folder string) ([]namedLink, error) {
	entries, err := fs.ReadDir(b.repo, folder)
	if err != nil {
		return nil, err
	}

	var folders, files []namedLink
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || name == "node_modules" {
			continue
		}
		target, err := b.pageOf(path.Join(folder, name))
		if err != nil {
			return nil, err
		}
		link := linkFrom(sourcePath(folder, true), target)
		if entry.IsDir() {
			folders = append(folders, namedLink{Name: name + "/", Link: link})
		} else {
			files = append(files, namedLink{Name: name, Link: link})
		}
	}
	return append(folders, files...), nil
}

// A sourceView is what the template "source" shows: a folder, a text or a binary file.
type sourceView struct {
	Folders []namedLink
	Name    string
	Note    string
	Entries []namedLink
	Code    template.HTML
}

func (b *book) addFolder(name string, entries []namedLink) error {
	f := frame{Path: sourcePath(name, true)}
	return b.addSource(name, f, sourceView{Name: path.Base(name) + "/", Entries: entries})
}

func (b *book) addFile(name string) error {
	content, err := fs.ReadFile(b.repo, name)
	if err != nil {
		return err
	}
	f := frame{Path: sourcePath(name, false)}
	view := sourceView{Name: path.Base(name)}

	switch {
	case len(content) == 0:
		view.Note = "This file is empty."
	case !isText(content):
		view.Note = fmt.Sprintf("This is a binary file of %d bytes.", len(content))
		if len(content) > dumpedBytes {
			view.Note += fmt.Sprintf(" Here are the first %d.", dumpedBytes)
			content = content[:dumpedBytes]
		}
		view.Code, err = codeBlock("text", hex.Dump(content), nil)
	default:
		view.Code, f.Sections, err = numbered(name, unixLines(content))
	}
	if err != nil {
		return err
	}
	return b.addSource(name, f, view)
}

func (b *book) addSource(name string, f frame, view sourceView) error {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		above := namedLink{Name: path.Base(folder)}
		if slices.Contains(b.sources, folder) {
			above.Link = f.To(sourcePath(folder, true))
		}
		view.Folders = slices.Insert(view.Folders, 0, above)
	}

	var err error
	f.Title = name
	f.Kind = "code"
	f.Body, err = fill("source", view)
	if err != nil {
		return err
	}
	return b.addFrame(f)
}

// numbered returns a file with an anchor on each line, such as L12, and one around each
// declaration. It also lists those declarations.
func numbered(name, code string) (template.HTML, []section, error) {
	lines, err := highlight(languageOf(name), code, nil)
	if err != nil {
		return "", nil, err
	}
	for i, line := range lines {
		lines[i] = fmt.Sprintf(`<span class="line" id="L%d">%s`+"\n</span>", i+1, line)
	}

	var outline []section
	if languageOf(name) == "go" {
		for _, d := range declarationsOf(code) {
			lines[d.firstLine-1] = fmt.Sprintf(`<span class="declaration" id="%s">`, d.anchor()) + lines[d.firstLine-1]
			lines[d.lastLine-1] += "</span>"
			outline = append(outline, section{Title: d.names[0], Anchor: d.anchor()})
		}
	}
	return template.HTML(`<pre class="numbered" tabindex="0"><code>` + strings.Join(lines, "") + "</code></pre>"), outline, nil
}

func languageOf(file string) string {
	return strings.TrimPrefix(path.Ext(file), ".")
}

func isText(content []byte) bool {
	return utf8.Valid(content) && !slices.Contains(content, 0)
}

// unixLines returns a text whose lines end in \n alone, wherever it was checked out.
func unixLines(content []byte) string {
	text := strings.TrimPrefix(string(content), "\uFEFF") // Some editors on Windows begin a file so.
	return strings.ReplaceAll(text, "\r\n", "\n")
}
