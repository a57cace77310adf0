package workspace

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/workspace/packed"
)

// Pack is the whole track as a workspace carries it. It holds all that is given,
// and no body of a function that is the learner's.
type Pack []Step

// Step is what a workspace knows of one step.
type Step struct {
	ID    string
	Title string
	Hints []string

	// Changes is what is given in this step and was not in the one before. It
	// includes the brief and its figures.
	Changes chapters.Files

	Write   []gosource.Func
	Revisit []gosource.Func
	Retired []string // See carry.Move.Ours.

	Tests        []gotest.Test
	EarlierTests []gotest.Test // the earliest first
}

// BriefName returns where a step's brief is in a workspace.
func BriefName(id string) string {
	return "steps/" + id + ".md"
}

func (p Pack) index(id string) int {
	return slices.IndexFunc(p, func(s Step) bool {
		return s.ID == id
	})
}

// Given returns all that the steps give together.
func (p Pack) Given() chapters.Files {
	files := chapters.Files{}
	for _, step := range p {
		files = files.With(step.Changes)
	}
	return files
}

// names returns an empty file for each that any step gives.
func (p Pack) names() chapters.Files {
	names := chapters.Files{}
	for _, step := range p {
		for name := range step.Changes {
			names[name] = []byte{}
		}
	}
	return names
}

// GivenAt returns all that is given up to and including a step, or nil if there is no such step.
func (p Pack) GivenAt(id string) chapters.Files {
	i := p.index(id)
	if i < 0 {
		return nil
	}
	return p[:i+1].Given()
}

func (p Pack) encode() ([]byte, error) {
	text, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	return packed.Compress(text)
}

// maxSteps is more steps than there are names for, from 1a to 9z.
const maxSteps = 250

func decodePack(compressed []byte) (Pack, error) {
	text, err := packed.Expand(compressed)
	if err != nil {
		return nil, err
	}

	// An empty step takes far more memory than text, so the steps are counted first.
	var steps []struct{}
	if err := json.Unmarshal(text, &steps); err != nil {
		return nil, err
	}
	if len(steps) > maxSteps {
		return nil, fmt.Errorf("it has more than %d steps", maxSteps)
	}

	var p Pack
	if err := json.Unmarshal(text, &p); err != nil {
		return nil, err
	}
	for _, step := range p {
		if err := step.Changes.CheckNames(); err != nil {
			return nil, err
		}
	}
	return p, nil
}
