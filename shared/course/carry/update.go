package carry

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// cause names the move in a sentence, as in "step 3c needs the name Open".
func (m Move) cause() string {
	if m.IsUpdate {
		return "the update"
	}
	return "step " + m.Step
}

// since says from when on something is so.
func (m Move) since() string {
	if m.IsUpdate {
		return "since the update"
	}
	return "from step " + m.Step + " on"
}

// Refusal returns the error of an update that the learner's files stand in the way of.
func Refusal(cause error) error {
	return fmt.Errorf("the workspace cannot be updated yet, and nothing has been changed.\n\n%w", cause)
}

// changedFolders returns the folders in which what is given changes.
func (m Move) changedFolders() map[string]bool {
	folders := map[string]bool{}
	for name := range m.Old.ChangesTo(m.Next) {
		folders[path.Dir(name)] = true
	}
	return folders
}

// onlyNamesDiffer reports whether two versions of a function take and return the same types.
func onlyNamesDiffer(a, b gosource.Decl) bool {
	return a.Signature() == b.Signature() && pointerReceiver.MatchString(a.Head) == pointerReceiver.MatchString(b.Head)
}

var pointerReceiver = regexp.MustCompile(`^func \(\w* ?\*`)

// mergeNotes keeps what a learner has written into a brief, if an update changes other lines of it.
func (m Move) mergeNotes(name string, mine []byte) ([]byte, bool) {
	if !m.IsUpdate || path.Ext(name) != ".md" {
		return nil, false
	}
	merged, fits := mergeLines(string(m.Old[name]), string(chapters.PlainLines(mine)), string(m.Next[name]))
	return []byte(merged), fits
}

// News is what an update asks of the learner.
type News struct {
	NewTests       []gosource.Func
	ChangedTests   []gosource.Func // with their helpers and tables
	ToWriteNow     []gosource.Func // the new stubs of the step that the learner is at
	ToWriteEarlier []gosource.Func // and those of the steps before
	Retyped        []gosource.Func // the functions with a new signature, whose bodies are not the given ones
}

// News compares the learner's files before the move and after it.
func (m Move) News(before, after chapters.Files) (News, error) {
	packages, err := m.packagesOf(before)
	if err != nil || len(packages) == 0 {
		return News{}, err
	}
	written, err := gosource.ParseModule(after)
	if err != nil {
		return News{}, err
	}
	now := written.Index()

	var news News
	for _, p := range packages {
		for _, next := range p.next.inOrder() {
			key := gosource.KeyOf(next.File, next.Decl)
			f := gosource.Func{File: p.homeOf(key), Name: next.Name}
			old, wasGiven := p.old.decls[key]
			isTest := chapters.IsTest(next.File)
			isNewStub := !wasGiven && now[key].IsStub()
			switch {
			case isTest && !wasGiven && isTestName(next.Name):
				news.NewTests = append(news.NewTests, f)
			case isTest && wasGiven && !gosource.SameCode(old.Code(), next.Code()):
				news.ChangedTests = append(news.ChangedTests, f)
			case isTest:
				continue
			case isNewStub && next.Body == gosource.Stub(m.Step, next.Name):
				news.ToWriteNow = append(news.ToWriteNow, f)
			case isNewStub:
				news.ToWriteEarlier = append(news.ToWriteEarlier, f)
			case wasGiven && now[key].Body != next.Body && old.Signature() != next.Signature():
				news.Retyped = append(news.Retyped, f)
			}
		}
	}
	return news, nil
}

func isTestName(name string) bool {
	return slices.ContainsFunc([]string{"Test", "Fuzz", "Example"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}

// isSameData compares two files that are not Go. A text may have other line ends.
func isSameData(name string, a, b []byte) bool {
	if slices.Contains([]string{".md", ".svg", ".txt", ".golden"}, path.Ext(name)) {
		return chapters.SameText(a, b)
	}
	return bytes.Equal(a, b)
}
