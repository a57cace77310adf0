package carry_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
)

// typeCheck is a carry.Compiler for p/a.go.
func typeCheck(files chapters.Files) (string, error) {
	fileSet := token.NewFileSet()
	file, err := parser.ParseFile(fileSet, "p/a.go", files["p/a.go"], 0)
	if err != nil {
		return "", err
	}

	complaints := ""
	config := types.Config{Error: func(err error) {
		complaints += err.Error() + "\n"
	}}
	_, _ = config.Check("p", fileSet, []*ast.File{file}, nil)
	return complaints, nil
}

func TestCodeThatNoLongerCompilesBecomesAComment(t *testing.T) {
	move := story{next: "type DB struct {\na int\n}\n" + stubOfGet}.move(t)
	result := carry.Result{Files: oneFile(t, `
		type DB struct {
			a int
			mine gone
		}

		// Get gets.
		func Get(key string) int {
			if key == "" {
				return helper(nil)
			}
			return fine()
		}

		func helper(g *gone) int { return 1 }

		func fine() int { return 2 }
	`)}
	require.NoError(t, move.SetAside(&result, typeCheck))

	want := goFile(t, `
		type DB struct {
			a int
			// This does not compile in step 1b: undefined: gone
			// mine gone
		}

		// Get gets.
		func Get(key string) int {
			// This does not compile in step 1b: undefined: helper
			// Bring it up to date or write it anew, as the brief says, in place of the panic.
			//
			// if key == "" {
			// 	return helper(nil)
			// }
			// return fine()
			panic("step 1b: write Get")
		}

		// This does not compile in step 1b: undefined: gone
		//
		// func helper(g *gone) int { return 1 }

		func fine() int { return 2 }
	`)
	require.Equal(t, string(want), string(result.Files["p/a.go"]))
	require.Len(t, result.Notes, 3)
}

func TestWhatCannotBeSetAsideIsReportedAndLeftAlone(t *testing.T) {
	const given = "func open() { missing() }"
	result := carry.Result{Files: oneFile(t, given)}
	require.NoError(t, story{next: given}.move(t).SetAside(&result, typeCheck))

	require.Equal(t, oneFile(t, given), result.Files)
	require.Len(t, result.Notes, 1)
	require.Contains(t, result.Notes[0], "undefined: missing")
}
