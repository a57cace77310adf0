package grading

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/terrace/shared/course/grading/submission"
	"example.com/terrace/shared/course/workspace"
)

// Survey is what a class has handed in, as far as that tells what was set.
type Survey struct {
	workspaces    int // the submissions that could be read
	withTrack     int
	withExercises int

	steps     []string // where each workspace of the track began, and where it is
	exercises []string
	fault     error // that of the first submission that could not be read
}

// SurveyOf looks into each submission.
func SurveyOf(submissions []submission.Submission) Survey {
	var survey Survey
	for _, s := range submissions {
		err := survey.add(s)
		if err != nil && survey.fault == nil {
			survey.fault = fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return survey
}

func (s *Survey) add(one submission.Submission) error {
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
		s.steps = append(s.steps, cmp.Or(record.Start, record.Pack[0].ID), record.Step)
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
func (s Survey) isCommon(submissions int) bool {
	return submissions > 0 && 2*submissions >= s.workspaces
}

// has reports whether the class seems to have been given an item.
func (s Survey) has(it Item) bool {
	if it.Step == nil {
		return s.isCommon(s.withExercises) && slices.Contains(s.exercises, it.ID)
	}
	// The steps' IDs sort in the order of the track.
	return s.isCommon(s.withTrack) && slices.Min(s.steps) <= it.ID && it.ID <= slices.Max(s.steps)
}

// ErrNothingToGrade means that the class has handed in nothing to go by.
var ErrNothingToGrade = errors.New("there is nothing to grade")

func (s Survey) whyEmpty() error {
	reason := cmp.Or(s.fault, errors.New("no submission has a step or an exercise of this course"))
	return fmt.Errorf("%w. %w", ErrNothingToGrade, reason)
}
