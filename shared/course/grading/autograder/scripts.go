package autograder

import (
	"bytes"
	"embed"
	"fmt"
	"text/template"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/grading"
)

// toolchain is the Go that grades. It must be no older than the one in go.mod.
const toolchain = "go1.27.3"

// scriptNames is the two files that Gradescope looks for at the top of the zip file.
var scriptNames = []string{"setup.sh", "run_autograder"}

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "templates/*"))

// blanks is what the templates are filled in with.
type blanks struct {
	Version   string
	Toolchain string
	Flags     []string
	LastStep  string // "" if no step counts
	Exercises []string
}

func scripts(version string, rules grading.Rules) (chapters.Files, error) {
	b := blanks{Version: version, Toolchain: toolchain, Flags: flagsFor(rules)}
	for _, it := range rules.Assignment {
		if it.Step != nil {
			b.LastStep = it.ID
		} else {
			b.Exercises = append(b.Exercises, it.ID)
		}
	}

	files := chapters.Files{}
	for _, name := range scriptNames {
		var script bytes.Buffer
		if err := templates.ExecuteTemplate(&script, name, b); err != nil {
			return nil, err
		}
		// A checkout on Windows may have CRLF in the templates, which bash cannot read.
		files[name] = bytes.ReplaceAll(script.Bytes(), []byte("\r\n"), []byte("\n"))
	}
	return files, nil
}

// flagsFor returns the flags of "course grade" that stand for some rules. They are made
// of IDs and numbers, and never of what the teacher typed, so none needs quotes in bash.
func flagsFor(rules grading.Rules) []string {
	var flags []string
	for _, it := range rules.Assignment {
		flag := "--on"
		if it.IsExtra {
			flag = "--extra"
		}
		flags = append(flags, fmt.Sprintf("%s %s=%v", flag, it.ID, it.Points))
	}
	if rules.AllOrNothing {
		flags = append(flags, "--all-or-nothing")
	}
	if len(rules.Private) > 0 {
		flags = append(flags, "--tests /autograder/source/tests")
	}
	return append(flags, fmt.Sprintf("--timeout %v", rules.Timeout))
}
