package track

import (
	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
)

// EarlierTests returns the tests that the step keeps of those before it, and does not
// count as its own.
func (s *Step) EarlierTests() []gotest.Test {
	return s.earlierTests
}

// Opened returns our code as the command next leaves it at the start of the step. The
// new functions are stubs, and those to revisit are as they were, if that compiles.
func (s *Step) Opened() (chapters.Files, error) {
	old, err := s.Before.Skeleton()
	if err != nil {
		return nil, err
	}
	next, err := s.After.Skeleton()
	if err != nil {
		return nil, err
	}
	move := carry.Move{Step: s.ID, Old: old, Next: next}
	result, err := move.Make(s.Before.Files)
	if err != nil {
		return nil, err
	}

	err = s.onBench(func(b bench) error {
		return move.SetAside(&result, b.compile)
	})
	return result.Files, err
}

// compile returns the compiler's complaints about a variant of the solution.
func (b bench) compile(variant chapters.Files) (complaints string, err error) {
	err = b.try(variant, func(r *gotest.Runner) error {
		complaints, err = r.Build()
		return err
	})
	return complaints, err
}
