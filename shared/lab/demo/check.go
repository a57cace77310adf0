package demo

import (
	"errors"
	"fmt"
	"slices"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

// Happened reports whether a run, on any store, showed the anomaly. It did if
// it gave every answer that the script's ON exhibit lines state.
func (s Script) Happened(timeline Timeline) bool {
	symptoms := s.symptoms()
	for _, symptom := range symptoms {
		if symptom.check(timeline) != nil {
			return false
		}
	}
	return len(symptoms) > 0
}

// symptoms are the answers that only the exhibit is expected to give.
func (s Script) symptoms() []expectation {
	var symptoms []expectation
	for _, e := range s.expectations {
		if e.store == exhibitName {
			symptoms = append(symptoms, e)
		}
	}
	return symptoms
}

// check compares a run with what the script expects of the store that goes by
// these names. An error that the script does not mention is a failure too.
func (s Script) check(timeline Timeline, names ...string) error {
	for _, event := range timeline {
		if event.Result.Kind == shell.Error && !s.expectsAnswer(event.Line, names) {
			return s.errorAt(event.Line, errors.New(event.Result.Remark))
		}
	}

	for _, e := range s.expectations {
		if !e.appliesTo(names) {
			continue
		}
		if err := e.check(timeline); err != nil {
			return s.errorAt(e.step, err)
		}
	}
	return nil
}

// expectsAnswer reports whether the script says what this store answers to a step.
func (s Script) expectsAnswer(step script.Line, names []string) bool {
	return slices.ContainsFunc(s.expectations, func(e expectation) bool {
		return e.step.Number == step.Number && e.appliesTo(names) && e.want.Result != nil
	})
}

func (s Script) errorAt(step script.Line, err error) error {
	return shell.ErrorAt(s.Name, step, fmt.Errorf("%s: %w", step, err))
}

func (e expectation) appliesTo(names []string) bool {
	return e.store == everyStore || slices.Contains(names, e.store)
}

// check looks at the step's first answer. RETRY may run the step again, but an
// expectation is about the first attempt.
func (e expectation) check(timeline Timeline) error {
	for _, event := range timeline {
		if event.Line.Number == e.step.Number && event.IsFinal() {
			return event.Check(e.want)
		}
	}
	return errors.New("it was never answered")
}
