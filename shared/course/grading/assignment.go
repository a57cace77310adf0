package grading

import (
	"slices"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/track"
)

// Item is a step or an exercise that can count.
type Item struct {
	ID      string // such as "3c" or "3.4"
	Title   string
	Points  Points
	IsExtra bool // Its points add to a total, but not to what that is out of.

	// Exactly one of these is set.
	Step     *track.Step
	Exercise *exercise.Exercise
}

// Name returns "step 3c" or "exercise 3.4".
func (it Item) Name() string {
	if it.Step != nil {
		return "step " + it.ID
	}
	return "exercise " + it.ID
}

func (it Item) part() int {
	if it.Step != nil {
		return it.Step.Chapter.Part
	}
	return it.Exercise.Chapter.Part
}

func (it Item) isExtension() bool {
	return it.Exercise != nil && it.Exercise.Kind == exercise.Extend
}

// Assignment is the items that count, in the order of the course.
type Assignment []Item

// OutOf returns the total of a student who has done all but the extra credit.
func (a Assignment) OutOf() Points {
	var total Points
	for _, it := range a {
		if !it.IsExtra {
			total += it.Points
		}
	}
	return total
}

func (a Assignment) index(id string) int {
	return slices.IndexFunc(a, func(it Item) bool {
		return it.ID == id
	})
}

func (a Assignment) where(keep func(it Item) bool) Assignment {
	var kept Assignment
	for _, it := range a {
		if keep(it) {
			kept = append(kept, it)
		}
	}
	return kept
}

// Syllabus is all that one version of the course can grade.
type Syllabus struct {
	Course  chapters.Course
	Version string
	Track   track.Track
	items   Assignment // the steps, and then the exercises
}

// LoadSyllabus reads a course's steps and exercises.
func LoadSyllabus(course chapters.Course) (Syllabus, error) {
	steps, err := track.Load(course)
	if err != nil {
		return Syllabus{}, err
	}
	exercises, err := exercise.Load(course)
	if err != nil {
		return Syllabus{}, err
	}
	version, err := course.Version()
	if err != nil {
		return Syllabus{}, err
	}

	s := Syllabus{Course: course, Version: version, Track: steps}
	for _, step := range steps {
		s.items = append(s.items, Item{ID: step.ID, Title: step.Brief.Title, Points: OnePoint, Step: step})
	}
	for _, e := range exercises {
		s.items = append(s.items, Item{ID: e.ID, Title: e.Title, Points: OnePoint, Exercise: &e})
	}
	return s, nil
}

// faults returns the mistakes in the descriptions of an assignment's exercises. One whose
// heading is wrong has no number to be chosen by, and may have been meant too.
func (s Syllabus) faults(assignment Assignment) error {
	var meant []exercise.Exercise
	for _, it := range s.items {
		isBesideAChosenOne := slices.ContainsFunc(assignment, func(chosen Item) bool {
			return chosen.Exercise != nil && chosen.part() == it.part()
		})
		isChosen := assignment.index(it.ID) >= 0
		if it.Exercise != nil && (isChosen || (it.ID == "" && isBesideAChosenOne)) {
			meant = append(meant, *it.Exercise)
		}
	}
	return exercise.Faults(meant)
}

// Exercises returns the assignment in which each of some exercises is worth a point.
func (s Syllabus) Exercises(ids []string) Assignment {
	return s.items.where(func(it Item) bool {
		return slices.Contains(ids, it.ID)
	})
}
