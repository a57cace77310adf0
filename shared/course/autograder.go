package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/grading"
	"example.com/terrace/shared/course/grading/autograder"
	"example.com/terrace/shared/course/grading/report"
	"example.com/terrace/shared/shell/args"
)

// runAutograder writes an autograder for Gradescope.
func runAutograder(course chapters.Course, argv []string, out io.Writer) error {
	flags := args.Flags()
	ruleFlags := addRuleFlags(flags)
	ruleFlags.timeout = autograder.DefaultTimeout
	rest, err := args.Parse(flags, argv, 0, "the zip file to write")
	if err != nil {
		return err
	}
	path := rest[0]
	if err := autograder.CheckPath(path); err != nil {
		return args.Mistake(err)
	}

	syllabus, err := grading.LoadSyllabus(course)
	if err != nil {
		return err
	}
	rules, err := ruleFlags.rules(syllabus, nil)
	if err != nil {
		return err
	}
	if rules.Assignment.OutOf() == 0 {
		return args.Mistake(errors.New("the assignment is out of 0 points; give --on something that counts"))
	}

	// With no submissions, Grade only makes sure that it could grade.
	if _, err := syllabus.Grade(context.Background(), rules, nil, nil); err != nil {
		return fmt.Errorf("%s was not written, as %w", path, err)
	}
	files, err := autograder.Files(syllabus, rules)
	if err != nil {
		return err
	}
	if err := autograder.Save(path, files); err != nil {
		return err
	}

	fmt.Fprintln(out, report.Batch{Assignment: rules.Assignment}.Counted())
	fmt.Fprintf(out, "A test may take %v of processor time.\n\n", rules.Timeout)
	fmt.Fprintf(out, "%s grades with version %s of the course. Keep it from students.\n", path, syllabus.Version)
	fmt.Fprintf(out, "Upload it to a programming assignment with %v autograder points.\n", rules.Assignment.OutOf())
	return nil
}
