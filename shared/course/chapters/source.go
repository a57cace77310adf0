package chapters

import (
	"go/ast"
	"go/types"
	"strings"
)

// FuncName is how exercises and lessons name a function: Name, or Type.Name.
func FuncName(fn *ast.FuncDecl) string {
	if fn.Recv == nil {
		return fn.Name.Name
	}
	receiver, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(fn.Recv.List[0].Type), "*"), "[")
	return receiver + "." + fn.Name.Name
}
