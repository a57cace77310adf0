package grading

import (
	"context"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/track"
	"example.com/terrace/shared/course/workspace"
)

// itemAt is an item, and the step at which a workspace is. For an exercise that is nil.
type itemAt struct {
	id string
	at *track.Step
}

// itemSuites is an item's tests in one setting.
type itemSuites struct {
	suites []*suite // the public one, and then perhaps a private one

	// leftOut is the private tests that our own solution fails there. A test for step 3a
	// may use something that a later step replaces.
	leftOut []Outcome
}

// suitesFor returns the tests of an exercise, or those of a step for a workspace that
// is at the same step or at a later one.
func (g *grader) suitesFor(ctx context.Context, it Item, at *track.Step) (itemSuites, error) {
	return g.suitesAt.get(itemAt{id: it.ID, at: at}, func() (itemSuites, error) {
		place, tests, err := publicTests(it, at)
		if err != nil {
			return itemSuites{}, err
		}
		found := itemSuites{suites: []*suite{g.newSuite(place, tests, false)}}
		if g.Private[it.ID] == nil {
			return found, nil
		}

		private, leftOut, err := g.privateSuite(ctx, place, g.Private[it.ID])
		found.suites = append(found.suites, private)
		found.leftOut = leftOut
		return found, err
	})
}

func publicTests(it Item, at *track.Step) (setting, []gotest.Test, error) {
	if it.Exercise != nil {
		return exerciseTests(*it.Exercise)
	}

	place := setting{importPrefix: track.LearnersModule + "/", module: at.Module}
	place.ours, place.given = split(at.After.Files, workspace.IsLearners)

	// A later step removes the tests that are about something which it replaces.
	left := slices.Concat(at.Tests, at.EarlierTests())
	tests := slices.DeleteFunc(slices.Clone(it.Step.Tests), func(test gotest.Test) bool {
		return !slices.Contains(left, test)
	})
	return place, tests, nil
}

func exerciseTests(e exercise.Exercise) (setting, []gotest.Test, error) {
	solution, err := e.Solution()
	if err != nil {
		return setting{}, nil, err
	}
	place := setting{importPrefix: chapters.Module + "/" + e.Folder() + "/", module: e.Module, folder: e.Folder()}
	place.ours, place.given = split(solution, isEngineSource)
	tests, err := e.AllTests(solution)
	return place, tests, err
}

// isEngineSource reports whether a file in an exercise's folder is the student's.
func isEngineSource(name string) bool {
	return strings.HasPrefix(name, "engine/") && chapters.IsSource(name)
}
