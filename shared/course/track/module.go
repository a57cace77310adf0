package track

import (
	_ "embed" // The README and the workflow of a workspace are files beside this one.
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/scaffold"
)

//go:embed workspace.md
var workspaceReadme []byte

//go:embed workflow.yml
var workspaceWorkflow []byte

// toolDir is the package that a workspace runs as "go tool course".
const toolDir = "shared/course/workspace/course"

// moduleFiles returns the go.mod and go.sum of a learner's module, which finds
// the course's own packages in the folder courseDir.
func moduleFiles(root, courseDir string) (chapters.Files, error) {
	files, err := chapters.ReadFiles(root, "go.mod", "go.sum")
	if err != nil {
		return nil, err
	}

	goMod := strings.Replace(string(files["go.mod"]), "module "+chapters.Module, "module "+LearnersModule, 1)
	goMod += fmt.Sprintf("\nrequire %s v0.0.0\n", chapters.Module)
	goMod += fmt.Sprintf("\nreplace %s => %q\n", chapters.Module, courseDir)
	goMod += fmt.Sprintf("\ntool %s/%s\n", chapters.Module, toolDir)
	files["go.mod"] = []byte(goMod)
	return files, nil
}

// workspaceScaffold returns the files of a workspace that belong to no step.
func workspaceScaffold(root string, pack workspace.Pack) (scaffold.Scaffold, error) {
	module, err := moduleFiles(root, "./"+workspace.CourseDir)
	if err != nil {
		return scaffold.Scaffold{}, err
	}
	equipment, err := courseModule(root, pack)
	if err != nil {
		return scaffold.Scaffold{}, err
	}

	return scaffold.Scaffold{
		Module:    module,
		Equipment: equipment.Under(workspace.CourseDir),
		Documents: chapters.Files{
			"README.md":           workspaceReadme,
			".gitignore":          []byte(".data/\n_course/attempts/\n_course/lock\n_course/passed\n"),
			".gitattributes":      []byte("*.go text eol=lf\n*.txt text eol=lf\n**/testdata/** -text\n"),
			scaffold.WorkflowName: workspaceWorkflow,
		},
		Originals: workspace.CourseDir + "/originals",
	}, nil
}

// courseModule returns the part of the course's own module that a workspace needs:
// its tool, and what any step imports.
func courseModule(root string, pack workspace.Pack) (chapters.Files, error) {
	imports, err := importsOf(pack)
	if err != nil {
		return nil, err
	}
	files, err := chapters.ReadFiles(root, "go.mod", "go.sum", "LICENSE", toolDir+"/main.go")
	if err != nil {
		return nil, err
	}
	files[toolDir+"/needed_later.go"] = neededLater(imports)

	equipment, err := chapters.Equipment(root, files)
	return files.With(equipment), err
}

// importsOf returns what any step imports, other than the standard library and
// the learner's own packages.
func importsOf(pack workspace.Pack) ([]string, error) {
	paths := map[string]bool{}
	for _, step := range pack {
		for name, text := range step.Changes {
			if text == nil || path.Ext(name) != ".go" {
				continue
			}
			file, err := gosource.Parse(name, text)
			if err != nil {
				return nil, err
			}
			for _, imp := range file.Imports {
				host, _, _ := strings.Cut(imp.Path, "/")
				if strings.Contains(host, ".") && !strings.HasPrefix(imp.Path, LearnersModule) {
					paths[imp.Path] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(paths)), nil
}

// neededLater returns a Go file that imports some packages and is never built.
func neededLater(imports []string) []byte {
	text := "//go:build never\n\n"
	text += "// These imports keep go mod tidy from dropping a module that a later step needs.\n\n"
	text += "package main\n\nimport (\n"
	for _, importPath := range imports {
		text += fmt.Sprintf("\t_ %q\n", importPath)
	}
	return []byte(text + ")\n")
}
