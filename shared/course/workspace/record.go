package workspace

import (
	"fmt"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// Record is what a workspace says of itself. One that was made before the course
// had versions has only Step and Pack.
type Record struct {
	Version string
	Start   string // the step at which the workspace was made
	Step    string // the step that it is at
	Pack    Pack

	// Previous is the learner's files as they were at the end of the step before,
	// with names such as engine/db.go. It is nil until the command next has passed.
	Previous chapters.Files
}

// ReadRecord reads the record among a workspace's files, which need not be trusted.
func ReadRecord(files chapters.Files) (Record, error) {
	for _, name := range []string{packName, progressName} {
		if _, ok := files[name]; !ok {
			return Record{}, fmt.Errorf("%s is missing", name)
		}
	}
	pack, err := decodePack(files[packName])
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", packName, err)
	}
	p, err := decodeProgress(files[progressName])
	if err != nil {
		return Record{}, err
	}
	if err := p.checkAgainst(pack); err != nil {
		return Record{}, err
	}

	record := Record{Version: chapters.VersionIn(files[versionName]), Start: p.Start, Step: p.Step, Pack: pack}
	previous := learnersIn(files.Inside(previousDir))
	if len(previous) > 0 {
		record.Previous = previous
	}
	return record, nil
}

// IsLearners reports whether a file of a workspace is one in which the learner
// writes the engine. Tests, the shell's commands and the demos are not.
func IsLearners(name string) bool {
	top, _, isInFolder := strings.Cut(name, "/")
	if !isInFolder || top == "commands" || top == "anomalies" {
		return false
	}
	for element := range strings.SplitSeq(name, "/") {
		if chapters.IsIgnored(element) {
			return false
		}
	}
	return chapters.IsSource(name)
}

// learnersIn returns the learner's files among some, with plain line ends.
func learnersIn(files chapters.Files) chapters.Files {
	learners := chapters.Files{}
	for name, text := range files {
		if IsLearners(name) {
			learners[name] = append([]byte{}, chapters.PlainLines(text)...)
		}
	}
	return learners
}

// changesToPrevious returns the changes that make code the record of the step before.
func (w *Workspace) changesToPrevious(code chapters.Files) (chapters.Files, error) {
	old, err := chapters.ReadFiles(w.Dir, previousDir)
	if err != nil {
		return nil, err
	}
	return old.ChangesTo(learnersIn(code).Under(previousDir)), nil
}
