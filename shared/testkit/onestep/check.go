package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A fault is a place where a line takes more than one step.
type fault struct {
	at     token.Pos
	advice string
}

// check returns the faults of one file.
func check(fileSet *token.FileSet, file *ast.File) []fault {
	var faults []fault
	ast.Inspect(file, func(node ast.Node) bool {
		advice := adviceOn(fileSet, node)
		if advice != "" {
			faults = append(faults, fault{node.Pos(), advice})
		}
		return true
	})
	return faults
}

// adviceOn says what is wrong with a node, or returns "".
func adviceOn(fileSet *token.FileSet, node ast.Node) string {
	switch node := node.(type) {
	case *ast.IfStmt:
		if node.Init != nil && !testsItsOwnResult(node) {
			return "a step hides in this condition; give it a line of its own"
		}
	case *ast.SwitchStmt:
		if node.Init != nil {
			return "a step hides in this switch; give it a line of its own"
		}
	case *ast.ForStmt:
		if node.Init != nil && node.Post == nil {
			return "a step hides in this loop's head; give it a line of its own"
		}
	case *ast.AssignStmt:
		if len(node.Rhs) > 1 && !isSwap(node) {
			return "this line makes several assignments; give each its own"
		}
	case *ast.BlockStmt:
		if sharesALine(fileSet, node.List) {
			return "this block has two statements on one line"
		}
	case *ast.BinaryExpr:
		if node.Op == token.LOR && (isAnd(node.X) || isAnd(node.Y)) {
			return "this condition mixes && with ||; name its parts, or add parentheses"
		}
	}
	return ""
}

// testsItsOwnResult recognises the two forms that Go programmers read as one step:
//
//	if err := call(); err != nil {
//	if value, ok := lookup[key]; ok {
func testsItsOwnResult(stmt *ast.IfStmt) bool {
	init, isAssignment := stmt.Init.(*ast.AssignStmt)
	if !isAssignment || init.Tok != token.DEFINE {
		return false
	}
	result := types.ExprString(init.Lhs[len(init.Lhs)-1])
	switch types.ExprString(stmt.Cond) {
	case result + " != nil", result, "!" + result:
		return true
	default:
		return false
	}
}

// isSwap recognises a, b = b, a.
func isSwap(stmt *ast.AssignStmt) bool {
	if len(stmt.Lhs) != 2 {
		return false
	}
	firstGetsSecond := types.ExprString(stmt.Lhs[0]) == types.ExprString(stmt.Rhs[1])
	secondGetsFirst := types.ExprString(stmt.Lhs[1]) == types.ExprString(stmt.Rhs[0])
	return firstGetsSecond && secondGetsFirst
}

func sharesALine(fileSet *token.FileSet, stmts []ast.Stmt) bool {
	for i := 1; i < len(stmts); i++ {
		previousEnds := fileSet.Position(stmts[i-1].End()).Line
		thisStarts := fileSet.Position(stmts[i].Pos()).Line
		if previousEnds == thisStarts {
			return true
		}
	}
	return false
}

func isAnd(expr ast.Expr) bool {
	binary, ok := expr.(*ast.BinaryExpr)
	return ok && binary.Op == token.LAND
}
