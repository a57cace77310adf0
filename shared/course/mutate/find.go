// Package mutate is a mutation tester. It makes small changes to functions, one
// at a time, and reports those that no test notices.
//
// Compiling once for each change would take hours. So all the changes are
// compiled in together, each behind a switch; see package mutant. This is the
// "mutant schemata" of Untch, Offutt and Harrold (1993).
package mutate

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// Mutant is one small change.
type Mutant struct {
	File   string
	Line   int
	Func   string
	Change string // in words

	number int
	edits  []edit
}

// An edit replaces the text from start to end. No edit contains another, so
// mutants can be nested.
type edit struct {
	start int
	end   int
	text  string
}

// A finder collects the mutants of one file.
type finder struct {
	file     string
	text     string
	fileSet  *token.FileSet
	funcName string
	mutants  []Mutant
}

// Find returns the mutants of all the functions in a file.
func Find(name string, text []byte) ([]Mutant, error) {
	f := finder{file: name, text: string(text), fileSet: token.NewFileSet()}
	syntax, err := parser.ParseFile(f.fileSet, name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}

	for _, decl := range syntax.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			f.funcName = chapters.FuncName(fn)
			for node := range ast.Preorder(fn.Body) {
				f.visit(node)
			}
		}
	}
	return f.mutants, nil
}

func (f *finder) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.BlockStmt:
		f.leaveOutEach(node.List)
	case *ast.CaseClause:
		f.leaveOutEach(node.Body)
	case *ast.IfStmt:
		f.force(node.Cond, "False")
		if !strings.HasSuffix(f.source(node.Cond), "err != nil") {
			f.force(node.Cond, "True")
		}
	case *ast.BinaryExpr:
		f.visitOperator(node)
	case *ast.CallExpr:
		f.visitCall(node)
	}
}

// operators gives the function of package mutant for each operator, and what it does.
var operators = map[token.Token]struct{ call, change string }{
	token.LSS: {"Less", "<= for < in"},
	token.LEQ: {"AtMost", "< for <= in"},
	token.GTR: {"Greater", ">= for > in"},
	token.GEQ: {"AtLeast", "> for >= in"},
	token.ADD: {"Plus", "nothing is added in"},
	token.SUB: {"Minus", "nothing is subtracted in"},
}

func (f *finder) visitOperator(e *ast.BinaryExpr) {
	switch e.Op {
	case token.LAND:
		f.force(e.X, "True")
		f.force(e.Y, "True")
	case token.LOR:
		f.force(e.X, "False")
		f.force(e.Y, "False")
	}

	if operator, ok := operators[e.Op]; ok {
		sign := edit{start: f.offset(e.OpPos), end: f.offset(e.OpPos) + len(e.Op.String()), text: ","}
		f.add(e, operator.change, f.before(e, "mutant."+operator.call+"(#, "), sign, f.after(e, ")"))
	}
}

func (f *finder) visitCall(call *ast.CallExpr) {
	name := types.ExprString(call.Fun)
	if name == "bytes.Clone" || name == "slices.Clone" {
		bracket := edit{start: f.offset(call.Lparen), end: f.offset(call.Lparen) + 1, text: ", "}
		f.add(call, "no copy is made in", f.before(call, "mutant.Alias(#, "), bracket)
	}
}

// force makes a condition always True, or always False.
func (f *finder) force(condition ast.Expr, value string) {
	change := "always " + strings.ToLower(value) + ":"
	f.add(condition, change, f.before(condition, "mutant."+value+"(#, "), f.after(condition, ")"))
}

func (f *finder) leaveOutEach(statements []ast.Stmt) {
	for _, s := range statements {
		if canBeLeftOut(s) {
			f.add(s, "left out:", f.before(s, "if !mutant.On(#) { "), f.after(s, " }"))
		}
	}
}

func canBeLeftOut(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return s.Tok != token.DEFINE
	case *ast.ExprStmt:
		call, isCall := s.X.(*ast.CallExpr)
		return !isCall || types.ExprString(call.Fun) != "panic"
	case *ast.IncDecStmt, *ast.DeferStmt, *ast.GoStmt, *ast.SendStmt, *ast.BranchStmt:
		return true
	default:
		return false
	}
}

func (f *finder) add(node ast.Node, change string, edits ...edit) {
	firstLine, _, _ := strings.Cut(f.source(node), "\n")
	f.mutants = append(f.mutants, Mutant{
		File:   f.file,
		Line:   f.fileSet.Position(node.Pos()).Line,
		Func:   f.funcName,
		Change: fmt.Sprintf("%s %s", change, firstLine),
		edits:  edits,
	})
}

// before inserts text before a node. A # in it stands for the mutant's number.
func (f *finder) before(node ast.Node, text string) edit {
	return edit{start: f.offset(node.Pos()), end: f.offset(node.Pos()), text: text}
}

func (f *finder) after(node ast.Node, text string) edit {
	return edit{start: f.offset(node.End()), end: f.offset(node.End()), text: text}
}

func (f *finder) offset(pos token.Pos) int {
	return f.fileSet.Position(pos).Offset
}

func (f *finder) source(node ast.Node) string {
	return f.text[f.offset(node.Pos()):f.offset(node.End())]
}
