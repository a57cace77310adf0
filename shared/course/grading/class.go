package grading

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/terrace/shared/course/grading/submission"
	"example.com/terrace/shared/course/workspace"
)

// ClassSummary is what a class has handed in, as far as that tells what was set.
type ClassSummary struct {
	workspaces    int // the submissions that could be read
	withTrack     int
	withExercises int

	starts    []string // the step at which each workspace of the track began
	ends      []string // and the one at which it is
	exercises []string
	fault     error // that of the first submission that could not be read
}

// SummaryOf looks into each submission.
func SummaryOf(submissions []submission.Submission) ClassSummary {
	var summary ClassSummary
	for _, s := range submissions {
		err := summary.add(s)
		if err != nil && summary.fault == nil {
			summary.fault = fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return summary
}

func (s *ClassSummary) add(one submission.Submission) error {
	work, err := one.Read()
	if err != nil {
		return err
	}

	if work.Track != nil {
		record, err := workspace.ReadRecord(work.Track)
		if err != nil {
			return err
		}
		s.withTrack++
		s.starts = append(s.starts, cmp.Or(record.Start, record.Pack[0].ID))
		s.ends = append(s.ends, record.Step)
	}
	if len(work.Exercises) > 0 {
		s.withExercises++
	}
	for id := range work.Exercises {
		s.exercises = append(s.exercises, id)
	}
	s.workspaces++
	return nil
}

// isCommon reports whether a number of submissions is at least half of the class. One
// student who hands in something else must not change what counts for all.
func (s ClassSummary) isCommon(submissions int) bool {
	return submissions > 0 && 2*submissions >= s.workspaces
}

// has reports whether the class seems to have been given an item.
func (s ClassSummary) has(it Item) bool {
	if it.Step == nil {
		return s.isCommon(s.withExercises) && slices.Contains(s.exercises, it.ID)
	}

	// The steps' IDs sort in the order of the track.
	count := 0
	for i := range s.starts {
		if s.starts[i] <= it.ID && it.ID <= s.ends[i] {
			count++
		}
	}
	return s.isCommon(s.withTrack) && 2*count >= s.withTrack
}

// ErrNothingToGrade means that the class has handed in nothing to go by.
var ErrNothingToGrade = errors.New("there is nothing to grade")

func (s ClassSummary) whyEmpty() error {
	reason := cmp.Or(s.fault, errors.New("no submission has a step or an exercise of this course"))
	return fmt.Errorf("%w. %w", ErrNothingToGrade, reason)
}
