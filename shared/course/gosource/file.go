// Package gosource takes a Go file apart into its declarations, and puts it
// together again.
//
// The pieces are text, not syntax trees, and together they are the whole file.
// So a declaration can move from one file to another with all its comments.
package gosource

import (
	"go/format"
	"slices"
	"strings"
)

// File is a Go file in pieces.
type File struct {
	Package string
	Header  string // up to the end of the package clause
	Imports []Import
	Decls   []Decl
	Tail    string // the comments after the last declaration

	// importText is the import declarations as they were written. It is used for
	// as long as Imports has what importsRead has.
	importText  string
	importsRead []Import
}

// Decl is one top-level declaration. Its text is its five strings, from Intro to After.
type Decl struct {
	// Name is "Open" or "Writer.Add". A group in parentheses goes by its first
	// name. A file may have several of "init" and "_": the second is "init#2".
	Name string

	// Names is all that the declaration declares.
	Names []string

	Intro string // blank lines, and comments that belong to no declaration
	Doc   string // the doc comment, with its last newline
	Head  string // a function up to its body, or the whole of anything else
	Body  string // a function's body, with its braces
	After string // a comment on the last line
}

// IsFunc reports whether d is a function or a method.
func (d Decl) IsFunc() bool {
	return d.Body != ""
}

// IsRepeatable reports whether a package may declare d's name more than once.
func (d Decl) IsRepeatable() bool {
	name, _, _ := strings.Cut(d.Name, "#")
	return name == "init" || name == "_"
}

// Code returns the declaration without the comments around it.
func (d Decl) Code() string {
	return d.Head + d.Body
}

// Text returns the declaration with its own comments.
func (d Decl) Text() string {
	return d.Doc + d.Code() + d.After
}

// Index returns the position of the named declaration in f.Decls, or -1.
func (f File) Index(name string) int {
	return slices.IndexFunc(f.Decls, func(d Decl) bool {
		return d.Name == name
	})
}

// Find returns the named declaration.
func (f File) Find(name string) (Decl, bool) {
	i := f.Index(name)
	if i < 0 {
		return Decl{}, false
	}
	return f.Decls[i], true
}

// Insert adds d after the nearest declaration that comes before it in model.
func (f *File) Insert(d Decl, model File) {
	place := 0
	for _, earlier := range model.Decls[:model.Index(d.Name)] {
		i := f.Index(earlier.Name)
		if i >= 0 {
			place = i + 1
		}
	}
	f.Decls = slices.Insert(f.Decls, place, d)
}

// Text puts the pieces together as they are.
func (f File) Text() []byte {
	var text strings.Builder
	text.WriteString(f.Header)
	if slices.Equal(f.Imports, f.importsRead) {
		text.WriteString(f.importText)
	} else {
		text.WriteString(importBlock(f.Imports))
	}

	for _, d := range f.Decls {
		text.WriteString(d.Intro)
		text.WriteString(d.Text())
	}
	text.WriteString(f.Tail)
	return []byte(text.String())
}

// Tidy puts the pieces together and formats them, with just the imports that
// the code uses. It looks for those that f lacks among the candidates.
func (f File) Tidy(candidates []Import) ([]byte, error) {
	used, err := packagesUsedIn(f.Text())
	if err != nil {
		return nil, err
	}
	f.Imports = chooseImports(used, slices.Concat(f.Imports, candidates))
	return format.Source(f.Text())
}
