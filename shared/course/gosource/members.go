package gosource

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// Members is a struct, an interface or a group in parentheses, in pieces.
type Members struct {
	Opening string // up to and including the opening bracket

	// List has a Decl for each field, method, constant or variable. Its Intro
	// holds all the comments above it.
	List []Decl

	Closing string // the last comments, and the closing bracket
}

// Text puts the pieces together.
func (m Members) Text() string {
	text := m.Opening
	for _, member := range m.List {
		text += member.Intro + member.Text()
	}
	return text + m.Closing
}

// parseAlone parses one declaration's code, and leaves the cutter at its start.
func parseAlone(code string) (*cutter, ast.Decl, bool) {
	const clause = "package p\n"
	c, err := newCutter("", clause+code)
	if err != nil || len(c.syntax.Decls) != 1 {
		return nil, nil, false
	}
	c.cutTo(len(clause))
	return c, c.syntax.Decls[0], true
}

// Members takes d apart, if it is something that has members.
func (d Decl) Members() (Members, bool) {
	c, node, ok := parseAlone(d.Code())
	group, isGroup := node.(*ast.GenDecl)
	if !ok || !isGroup {
		return Members{}, false
	}

	var m Members
	if group.Lparen.IsValid() {
		m.Opening = c.cutTo(c.offset(group.Lparen) + 1)
		for _, spec := range group.Specs {
			names := namesIn(&ast.GenDecl{Specs: []ast.Spec{spec}})
			m.List = append(m.List, c.cutMember(spec, names))
		}
	} else if fields := fieldsOf(group.Specs[0]); fields != nil {
		m.Opening = c.cutTo(c.offset(fields.Opening) + 1)
		for _, field := range fields.List {
			m.List = append(m.List, c.cutMember(field, fieldNames(field)))
		}
	} else {
		return Members{}, false
	}
	m.Closing = c.cutTo(len(c.text))
	return m, true
}

func (c *cutter) cutMember(node ast.Node, names []string) Decl {
	d := Decl{Name: names[0], Names: names}
	d.Intro = c.cutTo(c.offset(node.Pos()))
	d.Head = c.cutTo(c.offset(node.End()))
	d.After = c.cutTo(c.lineEnd(node.End()))
	return d
}

// fieldsOf returns the fields of a struct or the methods of an interface, or nil.
func fieldsOf(spec ast.Spec) *ast.FieldList {
	typeSpec, ok := spec.(*ast.TypeSpec)
	if !ok {
		return nil
	}
	switch t := typeSpec.Type.(type) {
	case *ast.StructType:
		return t.Fields
	case *ast.InterfaceType:
		return t.Methods
	default:
		return nil
	}
}

func fieldNames(field *ast.Field) []string {
	isEmbedded := len(field.Names) == 0
	if isEmbedded {
		return []string{types.ExprString(field.Type)}
	}
	return identNames(field.Names)
}

// IsType reports whether d declares a type.
func (d Decl) IsType() bool {
	return strings.HasPrefix(d.Head, token.TYPE.String())
}

// Signature returns the types of a function's parameters and results, without
// their names. Two functions with the same signature can be called alike.
func (d Decl) Signature() string {
	_, node, _ := parseAlone(d.Code())
	fn, isFunc := node.(*ast.FuncDecl)
	if !isFunc {
		return ""
	}
	return typesOf(fn.Type.Params) + typesOf(fn.Type.Results)
}

func typesOf(fields *ast.FieldList) string {
	if fields == nil {
		return "()"
	}
	var list []string
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			list = append(list, types.ExprString(field.Type))
		}
	}
	return "(" + strings.Join(list, ", ") + ")"
}
