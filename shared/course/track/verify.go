package track

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/patch"
)

// Checks chooses what Verify proves.
type Checks struct {
	Solution bool   // With stubs the step's tests fail, and with our code all tests pass.
	Revisits bool   // Each function to revisit fails a test for as long as it is left as it was.
	Mistakes bool   // Each mistake is caught.
	Match    string // Only the mistakes with this in their title are tried.
}

// Verify proves that the step works, and reports each finding to out.
func (s *Step) Verify(checks Checks, out io.Writer) error {
	return s.onBench(func(b bench) error {
		faults := []error{s.Fault()}
		if checks.Solution {
			if err := b.verifySolution(); err != nil {
				return errors.Join(s.Fault(), fmt.Errorf("step %s: %w", s.ID, err))
			}
			fmt.Fprintf(out, "%s: the starter fails and the solution passes (%d lines to write, %d tests)\n", s.ID, s.Lines(), len(s.Tests))
		}
		if checks.Revisits {
			faults = append(faults, b.verifyRevisits(out))
		}
		if checks.Mistakes {
			faults = append(faults, b.verifyMistakes(checks.Match, out))
		}
		return errors.Join(faults...)
	})
}

// Keep writes the step's stubs and its solution to two modules under dir.
func (s *Step) Keep(dir string) error {
	starter, err := s.starter()
	if err != nil {
		return err
	}
	if err := s.writeModule(filepath.Join(dir, "starter"), starter); err != nil {
		return err
	}
	return s.writeModule(filepath.Join(dir, "solution"), s.After.Files)
}

// starter returns our code after the step, with stubs for the step's own work.
func (s *Step) starter() (chapters.Files, error) {
	return s.After.stubbed(keysOf(s.Write, s.Revisit))
}

// withOldBodies returns our code after the step, in which some functions are as they were.
func (s *Step) withOldBodies(keys ...gosource.Key) (chapters.Files, error) {
	old := s.Before.Source.Index()
	bodies := map[gosource.Key]gosource.Placed{}
	for _, key := range keys {
		bodies[key] = old[key]
	}
	changes, err := s.After.Source.WithBodies(bodies)
	if err != nil {
		return nil, err
	}
	return s.After.Files.With(changes), nil
}

func (b bench) verifySolution() error {
	// A learner leaves the functions that the plan calls the same as they were.
	solution, err := b.step.withOldBodies(keysOf(b.step.Same)...)
	if err != nil {
		return err
	}
	err = b.try(solution, func(r *gotest.Runner) error {
		out, err := r.Go("test", append(slices.Clone(gotest.QuickBuild), "./...")...)
		if err != nil {
			return fmt.Errorf("our solution fails:\n%s", gotest.Excerpt(out))
		}
		return nil
	})
	if err != nil {
		return err
	}

	starter, err := b.step.starter()
	if err != nil {
		return err
	}
	if _, _, err := b.catch(starter, b.step.Tests, false); err != nil {
		return fmt.Errorf("the starter: %w", err)
	}
	return nil
}

func (b bench) verifyRevisits(out io.Writer) error {
	var faults []error
	for _, f := range b.step.Revisit {
		variant, err := b.step.withOldBodies(f.Key())
		if err != nil {
			return err
		}

		what := fmt.Sprintf("%s: the old body of %s", b.step.ID, f.Name)
		test, failure, err := b.catch(variant, b.step.Tests, false)
		switch {
		case failure != nil && failure.Kind == gotest.DoesNotCompile:
			fmt.Fprintf(out, "%s does not compile\n", what)
		case err != nil:
			faults = append(faults, fmt.Errorf("%s needs a test in this step, or a line \"same\": %w", what, err))
		default:
			fmt.Fprintf(out, "%s is caught by %s\n", what, test.Name)
		}
	}
	return errors.Join(faults...)
}

func (b bench) verifyMistakes(match string, out io.Writer) error {
	mistakes, err := patch.ReadMistakes(filepath.Join(b.step.Dir, "mistakes.md"))
	if err != nil {
		return err
	}

	var faults []error
	for _, mistake := range mistakes {
		if !strings.Contains(strings.ToLower(mistake.Title), strings.ToLower(match)) {
			continue
		}
		test, err := b.catchMistake(mistake)
		if err != nil {
			faults = append(faults, fmt.Errorf("step %s: the mistake %q: %w", b.step.ID, mistake.Title, err))
			continue
		}
		fmt.Fprintf(out, "%s: %q is caught by %s\n", b.step.ID, mistake.Title, test.Name)
	}
	return errors.Join(faults...)
}

// catchMistake returns the test that catches a mistake.
func (b bench) catchMistake(mistake patch.Mistake) (gotest.Test, error) {
	variant, err := mistake.MadeIn(b.step.After.Files)
	if err != nil {
		return gotest.Test{}, err
	}

	catcher, _, err := b.catch(variant, b.step.Tests, mistake.Hangs())
	if errors.Is(err, gotest.ErrNotCaught) {
		catcher, _, err = b.catch(variant, b.step.earlierTests, mistake.Hangs())
	}
	return catcher, err
}

// catch proves that one of the tests fails on a variant. Its results are those of Runner.Catch.
func (b bench) catch(variant chapters.Files, tests []gotest.Test, hangs bool) (test gotest.Test, failure *gotest.Failure, err error) {
	err = b.try(gotest.Only(tests, variant), func(r *gotest.Runner) error {
		test, failure, err = r.Catch(tests, hangs)
		return err
	})
	return test, failure, err
}
