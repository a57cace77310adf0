package gosource

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// Parse takes a file apart. The name is only for error messages.
func Parse(name string, text []byte) (File, error) {
	c, err := newCutter(name, string(text))
	if err != nil {
		return File{}, err
	}

	f := File{Package: c.syntax.Name.Name}
	f.Header = c.cutTo(c.lineEnd(c.syntax.Name.End()))
	seen := map[string]int{}
	for _, node := range c.syntax.Decls {
		group, isGroup := node.(*ast.GenDecl)
		if isGroup && group.Tok == token.IMPORT {
			f.importText += c.cutTo(c.lineEnd(group.End()))
			f.Imports = append(f.Imports, c.importsOf(group)...)
			continue
		}

		d := c.cutDecl(node)
		seen[d.Name]++
		if seen[d.Name] > 1 {
			d.Name = fmt.Sprintf("%s#%d", d.Name, seen[d.Name])
		}
		f.Decls = append(f.Decls, d)
	}
	f.Tail = c.cutTo(len(c.text))
	f.importsRead = f.Imports
	return f, nil
}

// A cutter cuts pieces off the front of a file's text.
type cutter struct {
	text   string
	syntax *ast.File
	done   int // how many bytes have been cut off
}

func newCutter(name, text string) (*cutter, error) {
	const mode = parser.ParseComments | parser.SkipObjectResolution
	syntax, err := parser.ParseFile(token.NewFileSet(), name, text, mode)
	if err != nil {
		return nil, err
	}
	return &cutter{text: text, syntax: syntax}, nil
}

func (c *cutter) offset(pos token.Pos) int {
	return int(pos - c.syntax.FileStart)
}

// cutTo returns the text from the last cut to an offset.
func (c *cutter) cutTo(offset int) string {
	piece := c.text[c.done:offset]
	c.done = offset
	return piece
}

// lineEnd returns the offset of pos or, if a comment follows it on its line, of
// that comment's end.
func (c *cutter) lineEnd(pos token.Pos) int {
	end := c.offset(pos)
	rest, _, _ := strings.Cut(c.text[end:], "\n")
	if strings.HasPrefix(strings.TrimSpace(rest), "//") {
		return end + len(rest)
	}
	return end
}

// startOf returns the offset of a node or, if it has one, of its doc comment.
func (c *cutter) startOf(node ast.Node, doc *ast.CommentGroup) int {
	if doc != nil {
		return c.offset(doc.Pos())
	}
	return c.offset(node.Pos())
}

func (c *cutter) cutDecl(node ast.Decl) Decl {
	var d Decl
	var doc *ast.CommentGroup
	headEnd := node.End()
	switch node := node.(type) {
	case *ast.FuncDecl:
		d.Names = []string{chapters.FuncName(node)}
		doc = node.Doc
		if node.Body != nil {
			headEnd = node.Body.Pos()
		}
	case *ast.GenDecl:
		d.Names = namesIn(node)
		doc = node.Doc
	}

	d.Name = "_" // An empty group declares nothing.
	if len(d.Names) > 0 {
		d.Name = d.Names[0]
	}
	d.Intro = c.cutTo(c.startOf(node, doc))
	d.Doc = c.cutTo(c.offset(node.Pos()))
	d.Head = c.cutTo(c.offset(headEnd))
	d.Body = c.cutTo(c.offset(node.End()))
	d.After = c.cutTo(c.lineEnd(node.End()))
	return d
}

// namesIn returns the types, constants or variables that a declaration declares.
func namesIn(group *ast.GenDecl) []string {
	var names []string
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		case *ast.ValueSpec:
			names = append(names, identNames(spec.Names)...)
		}
	}
	return names
}

func identNames(idents []*ast.Ident) []string {
	var names []string
	for _, ident := range idents {
		names = append(names, ident.Name)
	}
	return names
}
