package main

import (
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/track"
	"example.com/terrace/shared/shell/args"
)

// chooseStep returns the step that an argument such as "3c" names.
func chooseStep(course chapters.Course, name string) (*track.Step, error) {
	steps, err := track.Load(course)
	if err != nil {
		return nil, err
	}
	step, err := steps.Find(name)
	if err != nil {
		return nil, args.Mistake(err)
	}
	return step, nil
}

// chooseWork returns the steps and the exercises that an argument such as "3",
// "3c" or "3.4" names. If the argument was left out, it returns all of them.
func chooseWork(course chapters.Course, name string) (track.Track, []exercise.Exercise, error) {
	if track.IsStepName(name) {
		step, err := chooseStep(course, name)
		return track.Track{step}, nil, err
	}

	exercises, err := chooseExercises(course, name)
	if err != nil {
		return nil, nil, err
	}
	chapter, err := course.Find(name)
	isOneExercise := name != "" && err != nil
	if isOneExercise {
		return nil, exercises, nil
	}

	steps, err := track.Load(course)
	if err != nil {
		return nil, nil, err
	}
	if name != "" {
		steps = steps.In(chapter)
	}
	return steps, exercises, nil
}
