package main

import (
	"errors"
	"os"

	"example.com/terrace"
	"example.com/terrace/shared/course/chapters"
)

// withCourse calls use with the checkout that holds the working directory. If
// there is none, it uses the copy of the course that is built into this program.
func withCourse(needsCheckout bool, use func(course chapters.Course) error) error {
	course, err := chapters.Here()
	if err == nil {
		return use(course)
	}
	if needsCheckout {
		return err
	}

	dir, err := os.MkdirTemp("", "terrace")
	if err != nil {
		return err
	}
	err = os.CopyFS(dir, terrace.Sources)
	if err == nil {
		course, err = chapters.Load(dir)
	}
	if err == nil {
		err = use(course)
	}
	return errors.Join(err, os.RemoveAll(dir))
}
