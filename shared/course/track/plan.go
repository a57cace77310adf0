package track

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/terrace/shared/course/gosource"
)

// A verb is the first word on a line of a plan.
type verb string

const (
	write verb = "write"
	give  verb = "give"
	later verb = "later"
	drop  verb = "drop"
	same  verb = "same"
	test  verb = "test"
)

// A planLine is one line of a plan.txt.
type planLine struct {
	number int
	verb   verb
	path   string   // a file, or a folder that ends in a slash
	names  []string // none means the whole file
}

type plan []planLine

func (s *Step) readPlan() plan {
	text, err := os.ReadFile(filepath.Join(s.Dir, "plan.txt"))
	if err != nil {
		s.addFault(err)
	}

	var p plan
	for i, line := range strings.Split(string(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}

		known := slices.Contains([]verb{write, give, later, drop, same, test}, verb(words[0]))
		if !known || len(words) < 2 {
			s.addFault(fmt.Errorf("plan.txt:%d: a line is write, give, later, drop, same or test, and then a file", i+1))
			continue
		}
		p = append(p, planLine{number: i + 1, verb: verb(words[0]), path: words[1], names: words[2:]})
	}
	return p
}

// covers reports whether the line's path is the file, or a folder above it.
func (l planLine) covers(file string) bool {
	isFolder := strings.HasSuffix(l.path, "/")
	return file == l.path || (isFolder && strings.HasPrefix(file, l.path))
}

// deciding returns the last line that brings a function in.
func (p plan) deciding(f gosource.Func) planLine {
	for _, line := range slices.Backward(p) {
		brings := line.verb == write || line.verb == give
		applies := len(line.names) == 0 || slices.Contains(line.names, f.Name)
		if brings && applies && line.covers(f.File) {
			return line
		}
	}
	return planLine{}
}

// callsSame reports whether the plan has a line "same" for a function.
func (p plan) callsSame(f gosource.Func) bool {
	return slices.ContainsFunc(p, func(line planLine) bool {
		return line.verb == same && line.covers(f.File) && slices.Contains(line.names, f.Name)
	})
}

// position returns the index of the first line that covers a file. If none does,
// it returns one past the last.
func (p plan) position(file string) int {
	for i, line := range p {
		if line.covers(file) {
			return i
		}
	}
	return len(p)
}

// order sorts files by their positions.
func (p plan) order(files []string) []string {
	slices.SortStableFunc(files, func(a, b string) int {
		return p.position(a) - p.position(b)
	})
	return files
}
