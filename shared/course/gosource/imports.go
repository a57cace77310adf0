package gosource

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Import is one imported package.
type Import struct {
	Name string // what the file calls it
	Path string
	Text string // as it is written, with its comments
}

// NewImport returns the plain import of a path.
func NewImport(importPath string) Import {
	return Import{Name: assumedName(importPath), Path: importPath, Text: `"` + importPath + `"`}
}

func (c *cutter) importsOf(group *ast.GenDecl) []Import {
	var imports []Import
	for _, spec := range group.Specs {
		spec := spec.(*ast.ImportSpec)
		imp := NewImport(strings.Trim(spec.Path.Value, "\"`"))
		if spec.Name != nil {
			imp.Name = spec.Name.Name
		}
		imp.Text = c.text[c.startOf(spec, spec.Doc):c.lineEnd(spec.End())]
		imports = append(imports, imp)
	}
	return imports
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

// assumedName returns the name that a package has by convention. For
// "math/rand/v2" that is rand, and for "github.com/x/go-udiff" it is udiff.
func assumedName(importPath string) string {
	name := path.Base(majorVersion.ReplaceAllString(importPath, ""))
	name = strings.TrimPrefix(name, "go-")
	name, _, _ = strings.Cut(name, "-")
	return name
}

// packagesUsedIn collects the x of each x.y in a file, unless the file declares x.
func packagesUsedIn(text []byte) (map[string]bool, error) {
	syntax, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
	if err != nil {
		return nil, err
	}

	names := map[string]bool{}
	for node := range ast.Preorder(syntax) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		// The parser's own scopes are enough here. The type checker would need code that compiles.
		ident, ok := selector.X.(*ast.Ident)
		if ok && ident.Obj == nil {
			names[ident.Name] = true
		}
	}
	return names, nil
}

// chooseImports returns the first candidate for each name in use. It also keeps
// imports as _ and as ., whose use cannot be seen.
func chooseImports(used map[string]bool, candidates []Import) []Import {
	var chosen []Import
	for _, imp := range candidates {
		nameless := imp.Name == "_" || imp.Name == "."
		taken := slices.ContainsFunc(chosen, func(other Import) bool {
			return other.Name == imp.Name && (!nameless || other.Path == imp.Path)
		})
		if (nameless || used[imp.Name]) && !taken {
			chosen = append(chosen, imp)
		}
	}
	return chosen
}

// importBlock writes imports in three groups: the standard library, other
// people's modules, and ours. Formatting the file sorts each group.
func importBlock(imports []Import) string {
	if len(imports) == 0 {
		return ""
	}
	if len(imports) == 1 && !strings.Contains(imports[0].Text, "\n") {
		return "\n\nimport " + imports[0].Text
	}

	var standard, others, ours string
	for _, imp := range imports {
		host, _, _ := strings.Cut(imp.Path, "/")
		switch {
		case host == "example.com":
			ours += imp.Text + "\n"
		case strings.Contains(host, "."):
			others += imp.Text + "\n"
		default:
			standard += imp.Text + "\n"
		}
	}
	groups := strings.TrimSpace(standard + "\n" + others + "\n" + ours)
	return "\n\nimport (\n" + groups + "\n)"
}
