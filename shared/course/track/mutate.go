package track

import (
	"slices"
	"strings"

	"example.com/terrace/shared/course/gosource"
	"example.com/terrace/shared/course/mutate"
)

// Mutate runs the mutation tester over the lines that the learner writes in the
// step, with the step's own tests.
func (s *Step) Mutate() (mutate.Result, error) {
	var mutants []mutate.Mutant
	for _, f := range slices.Concat(s.Write, s.Revisit) {
		found, err := s.mutantsOf(f)
		if err != nil {
			return mutate.Result{}, err
		}
		mutants = append(mutants, found...)
	}

	var result mutate.Result
	err := s.onBench(func(b bench) error {
		var err error
		result, err = mutate.Test(b.dir, s.After.Files, mutants, s.Tests)
		return err
	})
	return result, err
}

// mutantsOf returns the mutants on those lines of a function that are new in the step.
func (s *Step) mutantsOf(f gosource.Func) ([]mutate.Mutant, error) {
	text := s.After.Files[f.File]
	mutants, err := mutate.Find(f.File, text)
	if err != nil {
		return nil, err
	}

	lines := strings.Split(string(text), "\n")
	oldBody := s.Before.Source.Index()[f.Key()].Body
	return slices.DeleteFunc(mutants, func(m mutate.Mutant) bool {
		isOld := strings.Contains(oldBody, strings.TrimSpace(lines[m.Line-1])+"\n")
		return m.Func != f.Name || isOld
	}), nil
}
