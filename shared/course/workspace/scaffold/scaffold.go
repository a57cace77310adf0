// Package scaffold keeps up to date those files of a workspace that belong to no
// step and no exercise. They are of three sorts:
//
//	equipment   the course's packages, which are simply replaced
//	go.mod      and go.sum, which gain what the course requires and lose nothing
//	documents   such as the README, which are replaced unless the learner has edited them
//
// To tell an edit, a workspace keeps the original of each document.
package scaffold

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// WorkflowName is where a workspace has its workflow for GitHub Actions.
const WorkflowName = ".github/workflows/test.yml"

// Scaffold is the files as this version of the course gives them.
type Scaffold struct {
	Module    chapters.Files // go.mod and go.sum
	Equipment chapters.Files
	Documents chapters.Files
	Originals string // the folder for the originals of the documents
}

// Files returns all that a new workspace gets.
func (s Scaffold) Files() chapters.Files {
	files := s.Module.With(s.Equipment)
	for name, text := range s.Documents {
		files[name] = text
		files[s.originalOf(name)] = text
	}
	return files
}

// originalOf drops the dot from a name such as .gitignore, so that the copy has no effect.
func (s Scaffold) originalOf(name string) string {
	return s.Originals + "/" + strings.TrimPrefix(name, ".")
}

// Changes returns what brings the workspace in dir up to date, and a note for each
// document that stays as the learner has it.
func (s Scaffold) Changes(dir string) (changes chapters.Files, notes []string, err error) {
	changes, err = s.EquipmentChanges(dir)
	if err != nil {
		return nil, nil, err
	}
	module, err := s.ModuleChanges(dir)
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(changes, module)

	onDisk, err := chapters.ReadNamed(dir, s.documentNames()...)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range s.Documents.Names() {
		ours := s.Documents[name]
		mine, isThere := onDisk[name]
		original, wasGiven := onDisk[s.originalOf(name)]
		if wasGiven && chapters.SameText(original, ours) && !isEarlyDocument(mine) {
			continue
		}
		changes[s.originalOf(name)] = ours

		isDeleted := wasGiven && !isThere
		isUnedited := (wasGiven && chapters.SameText(mine, original)) || isEarlyDocument(mine)
		switch {
		case isDeleted || chapters.SameText(mine, ours):
			continue
		case !isThere || isUnedited:
			changes[name] = ours
		default:
			notes = append(notes, fmt.Sprintf("%s stays as you have it. The course's own is in %s.", name, s.originalOf(name)))
		}
	}
	return changes, notes, nil
}

// documentNames returns the names of the documents and of their originals.
func (s Scaffold) documentNames() []string {
	var names []string
	for name := range s.Documents {
		names = append(names, name, s.originalOf(name))
	}
	return names
}

// earlyDocuments is the SHA-256 of each README and .gitignore that has changed since
// workspaces got it without its original.
var earlyDocuments = []string{
	"24b7f8df346ee29d1b42c811a6fde3676f953d1c9319cfa0cb4a651fa25ba911",
	"ba24f0884cc0e263cb7f96709c807fde124d347979da36b35f2f4d5fbfe92756",
	"1076fbbdd546a5d7cd021b86ffe78a65bd74030f3db159a6507b698ac9b25561",
	"cbc405a701ca038d8d420119ee999661770eca21b93859760aa8f61d30a61743",
	"9cdc1e58724b6ded84368b807c1f9887efb680a3d0d1c447dc51faf57a35ce55",
}

func isEarlyDocument(text []byte) bool {
	digest := sha256.Sum256(chapters.PlainLines(text))
	return slices.Contains(earlyDocuments, fmt.Sprintf("%x", digest))
}

// EquipmentChanges returns the equipment that dir lacks, or has in another version.
// A file that one of our packages no longer has must go, or it may not compile.
func (s Scaffold) EquipmentChanges(dir string) (chapters.Files, error) {
	isOurFolder := map[string]bool{}
	for name := range s.Equipment {
		if strings.Contains("/"+name, "/shared/") {
			isOurFolder[path.Dir(name)] = true
		}
	}
	onDisk, err := chapters.ReadFiles(dir, slices.Concat(s.Equipment.Names(), slices.Collect(maps.Keys(isOurFolder)))...)
	if err != nil {
		return nil, err
	}

	changes := onDisk.ChangesTo(s.Equipment)
	for name, ours := range changes {
		mine, isThere := onDisk[name]
		isLearners := ours == nil && (!isOurFolder[path.Dir(name)] || chapters.IsTest(name))
		isSame := ours != nil && isThere && chapters.SameText(mine, ours)
		if isLearners || isSame {
			delete(changes, name)
		}
	}
	return changes, nil
}
