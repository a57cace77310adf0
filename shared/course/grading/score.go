package grading

import (
	"context"
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace"
)

// score works out a mark's score from its outcomes.
func (g *grader) score(ctx context.Context, mark *Mark) error {
	if err := checkPrivateCompile(mark.Outcomes); err != nil {
		return err
	}
	passed := len(mark.Outcomes) - len(mark.Failed())
	switch {
	case mark.IsSolved():
		mark.Score = mark.Points
		return nil
	case passed == 0 || g.AllOrNothing:
		return nil
	}

	onStarter, err := g.runStarter(ctx, mark.Item)
	if err != nil {
		return err
	}
	for _, outcome := range onStarter {
		isCounted := slices.ContainsFunc(mark.Outcomes, func(o Outcome) bool {
			return o.Test == outcome.Test
		})
		if isCounted && outcome.Passed() {
			mark.StarterPasses++
		}
	}
	mark.Score = mark.Points.partOf(passed, mark.StarterPasses, len(mark.Outcomes))
	return nil
}

// runStarter returns what becomes of an item's tests before any work is done. Most
// tests of a bug hunt pass then, and so do many of a step that changes earlier code. A test
// that the starter passes only by luck counts as passed, so that luck earns no points.
func (g *grader) runStarter(ctx context.Context, it Item) ([]Outcome, error) {
	return g.starterRuns.get(it.ID, func() ([]Outcome, error) {
		own, err := g.suitesFor(ctx, it, it.Step)
		if err != nil {
			return nil, err
		}
		code, err := g.starterOf(it)
		if err != nil {
			return nil, err
		}
		return g.try(ctx, trial{suites: own.suites, code: code, maxStops: maxStops, isLuckEnough: true})
	})
}

func (g *grader) starterOf(it Item) (chapters.Files, error) {
	if it.Exercise != nil {
		files, err := it.Exercise.Starter()
		code, _ := split(files, isEngineSource)
		return code, err
	}

	files, err := it.Step.Opened()
	code, _ := split(files, workspace.IsLearners)
	return code, err
}
