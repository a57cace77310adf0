package mutate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// rewrite returns the files that hold mutants, with all of those compiled in.
// Every line keeps its number.
func rewrite(files chapters.Files, mutants []Mutant) chapters.Files {
	edits := map[string][]edit{}
	for _, m := range mutants {
		for _, e := range m.edits {
			e.text = strings.Replace(e.text, "#", strconv.Itoa(m.number), 1)
			if isOpening(e) {
				edits[m.File] = append(edits[m.File], e)
			} else {
				// A mutant comes before those inside it, so it has to be closed after them.
				edits[m.File] = slices.Insert(edits[m.File], 0, e)
			}
		}
	}

	rewritten := chapters.Files{}
	for name, fileEdits := range edits {
		rewritten[name] = withImport(apply(string(files[name]), fileEdits))
	}
	return rewritten
}

func isOpening(e edit) bool {
	return strings.Contains(e.text, "mutant.")
}

func apply(text string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int {
		if a.start == b.start {
			return a.end - b.end
		}
		return a.start - b.start
	})

	var result strings.Builder
	done := 0
	for _, e := range edits {
		result.WriteString(text[done:e.start])
		result.WriteString(e.text)
		done = e.end
	}
	result.WriteString(text[done:])
	return result.String()
}

var packageClause = regexp.MustCompile(`(?m)^package \w+`)

func withImport(text string) []byte {
	clause := fmt.Sprintf("$0; import %q", chapters.Module+"/shared/course/mutate/mutant")
	return []byte(packageClause.ReplaceAllString(text, clause))
}
