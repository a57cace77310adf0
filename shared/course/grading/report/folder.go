package report

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// MakeFolder makes sure that a folder can take a batch's files. It has to be new or empty,
// since a teacher may have changed marks in an earlier gradebook.
func MakeFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder", dir)
	}
	return err
}

// Files returns the gradebook, the teacher's notes, and each student's feedback.
func (b Batch) Files(version string) chapters.Files {
	var notes strings.Builder
	fmt.Fprintf(&notes, "Graded with version %s of the course.\n%s\n", version, b.Counted())
	b.PrintReasons(&notes)
	b.PrintNotes(&notes)

	files := chapters.Files{
		"gradebook.csv": []byte(b.Gradebook()),
		"notes.txt":     []byte(notes.String()),
	}
	taken := map[string]bool{}
	for _, result := range b.Results {
		name := unused(fileName(result.Name), taken)
		files["feedback/"+name+".txt"] = []byte(b.Feedback(result))
	}
	return files
}

// Counted returns a sentence that says what counts.
func (b Batch) Counted() string {
	var entries []string
	for _, it := range b.Assignment {
		entry := fmt.Sprintf("%s=%v", it.ID, it.Points)
		if it.IsExtra {
			entry += " (extra)"
		}
		entries = append(entries, entry)
	}
	return fmt.Sprintf("Points, out of %v: %s.", b.Assignment.OutOf(), strings.Join(entries, ", "))
}

var (
	oddCharacter = regexp.MustCompile(`^[-. ]|[^\pL\pM\pN ,.'@_-]`)
	deviceName   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)
)

// fileName returns a name that is allowed on every system, and that no shell misreads.
func fileName(student string) string {
	name := oddCharacter.ReplaceAllString(student, "_")
	if deviceName.MatchString(name) {
		name = "_" + name // On Windows, con.txt is the console.
	}
	return fmt.Sprintf("%.60s", name)
}

// unused returns the first of name, name-2 and so on that is not taken in any letter case.
func unused(name string, taken map[string]bool) string {
	candidate := name
	for n := 2; taken[strings.ToLower(candidate)]; n++ {
		candidate = fmt.Sprintf("%s-%d", name, n)
	}
	taken[strings.ToLower(candidate)] = true
	return candidate
}
