package main

import (
	"fmt"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/shell/args"
)

// chooseExercises returns the exercises that an argument such as "3" or "3.4"
// names. If the argument was left out, it returns all of them.
//
// It refuses a named exercise whose description has a mistake.
func chooseExercises(course chapters.Course, name string) ([]exercise.Exercise, error) {
	all, err := exercise.Load(course)
	if err != nil {
		return nil, err
	}
	if name == "" {
		return all, nil
	}

	chosen, err := exercise.Select(all, name)
	if err != nil {
		return nil, args.Mistake(err)
	}
	if err := exercise.Faults(chosen); err != nil {
		return nil, err
	}
	return chosen, nil
}

// chooseOneExercise returns the exercise that an argument such as "3.4" names.
func chooseOneExercise(course chapters.Course, name string) (exercise.Exercise, error) {
	chosen, err := chooseExercises(course, name)
	if err != nil {
		return exercise.Exercise{}, err
	}
	if len(chosen) > 1 {
		err := fmt.Errorf("name one exercise, such as %s", chosen[0].ID)
		return exercise.Exercise{}, args.Mistake(err)
	}
	return chosen[0], nil
}
