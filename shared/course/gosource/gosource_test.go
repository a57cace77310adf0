package gosource_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

func TestThePiecesOfAFileAreTheWholeFile(t *testing.T) {
	course, err := chapters.Here()
	require.NoError(t, err)
	files, err := chapters.ReadFiles(course[len(course)-1].Dir, "engine")
	require.NoError(t, err)
	module, err := gosource.ParseModule(files)
	require.NoError(t, err)
	require.NotEmpty(t, module)

	for name, file := range module {
		require.Equal(t, string(files[name]), string(file.Text()), name)

		// Tidying finds all the imports again, and puts them where they were.
		imports := file.Imports
		file.Imports = nil
		tidied, err := file.Tidy(imports)
		require.NoError(t, err)
		require.Equal(t, gosource.Tokens(string(files[name])), gosource.Tokens(string(tidied)), name)
	}
}

func TestDeclarationsAreNamedAsAPersonWould(t *testing.T) {
	file, err := gosource.Parse("a.go", []byte(`package p

const (
	a = 1
	b = 2
)

func (c *Cache[K]) Get() {} // after

func init() {}
func init() {}
`))
	require.NoError(t, err)

	var names []string
	for _, d := range file.Decls {
		names = append(names, d.Name)
	}
	require.Equal(t, []string{"a", "Cache.Get", "init", "init#2"}, names)
	require.Equal(t, []string{"a", "b"}, file.Decls[0].Names)
	require.Equal(t, " // after", file.Decls[1].After)
}

func TestAVariableIsNotTakenForAPackageOfItsName(t *testing.T) {
	file, err := gosource.Parse("a.go", []byte("package p\n\nfunc f(table T) { table.Get(rand.N(2)) }\n"))
	require.NoError(t, err)

	text, err := file.Tidy([]gosource.Import{gosource.NewImport("x/table"), gosource.NewImport("math/rand/v2")})
	require.NoError(t, err)
	require.Equal(t, "package p\n\nimport \"math/rand/v2\"\n\nfunc f(table T) { table.Get(rand.N(2)) }\n", string(text))
}

func TestOnlyCommentsAndLayoutMayDifferInTheSameCode(t *testing.T) {
	require.True(t, gosource.SameCode("f(a, b)", "f(\n\ta, // first\n\tb,\n)"))
	require.False(t, gosource.SameCode("a < b", "a <= b"))
	require.False(t, gosource.SameCode(`f("a b")`, `f("a  b")`))
}
