// Package carry takes a learner's code from one step to the next.
//
// It is a three-way merge, as in version control, but by declaration and not by
// line. The three sides are:
//
//	old    what was given up to this step, with stubs for the learner's functions
//	next   what is given in the next step, also with stubs
//	mine   what the learner has
//
// What only we have changed is replaced, and what only the learner has changed
// stays. Where both have, the learner's version is kept as a comment. So a
// function goes on with the learner's body, under our new signature and doc
// comment, even if it moves to another file.
//
// An update is the same merge, from one version of a step or an exercise to another.
package carry

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// Move is the way from one step to the next.
type Move struct {
	Step string // the next step's ID
	Old  chapters.Files
	Next chapters.Files

	// IsUpdate is set if Old and Next are two versions of one step or exercise.
	IsUpdate bool

	// Ours has the Fingerprint of our own body for each function that the step
	// retires. A learner who has that body has nothing of theirs to keep.
	Ours []string
}

// Fingerprint identifies a function's body without giving it away.
func Fingerprint(body string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(body)))
}

// Result is the learner's code after a move.
type Result struct {
	Files chapters.Files
	Notes []string // what was done to their code, in sentences
}

func (r *Result) note(sentence string) {
	r.Notes = append(r.Notes, sentence)
}

// Check returns what the learner has to change before the move can be made, or nil.
func (m Move) Check(mine chapters.Files) error {
	packages, err := m.packagesOf(mine)
	if err != nil {
		return err
	}

	var obstacles []error
	for _, p := range packages {
		obstacles = append(obstacles, p.obstacles()...)
	}
	for _, name := range m.Next.Names() {
		isTheirs := m.Old[name] == nil && mine[name] != nil && !isSameData(name, mine[name], m.Next[name])
		if isTheirs && !isGo(name) {
			obstacles = append(obstacles, fmt.Errorf("%s: %s brings a file of this name; rename yours", name, m.cause()))
		}
	}
	return errors.Join(obstacles...)
}

// Make returns the learner's files after the move. It changes nothing on disk.
func (m Move) Make(mine chapters.Files) (Result, error) {
	packages, err := m.packagesOf(mine)
	if err != nil {
		return Result{}, err
	}

	result := Result{Files: mine.With(nil)}
	for _, p := range packages {
		if err := p.merge(&result); err != nil {
			return Result{}, err
		}
	}
	for _, name := range m.Old.With(m.Next).Names() {
		if !isGo(name) {
			m.mergeData(name, &result)
		}
	}
	return result, nil
}

// mergeData deals with a file that is not Go. Such a file is taken as a whole.
func (m Move) mergeData(name string, result *Result) {
	old, wasGiven := m.Old[name]
	next, isGiven := m.Next[name]
	mine, isThere := result.Files[name]
	isEdited := wasGiven && isThere && !isSameData(name, old, mine)
	isSame := wasGiven == isGiven && bytes.Equal(old, next)
	merged, fits := m.mergeNotes(name, mine)

	switch {
	case isSame && m.IsUpdate:
		return
	case isEdited && (isSame || !isGiven):
		return
	case !isGiven:
		delete(result.Files, name)
	case isEdited && fits:
		result.Files[name] = merged
	default:
		result.Files[name] = next
		if isEdited {
			result.note(name + " has a new version, which replaces the one that you edited.")
		}
	}
}

func isGo(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.Contains(name, "/testdata/")
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
