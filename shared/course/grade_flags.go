package main

import (
	"errors"
	"flag"
	"fmt"
	"time"

	"example.com/terrace/shared/course/grading"
	"example.com/terrace/shared/shell/args"
)

// ruleFlags is the flags that say how to grade.
type ruleFlags struct {
	on           []string
	extra        []string
	allOrNothing bool
	tests        string
	timeout      time.Duration
}

func addRuleFlags(flags *flag.FlagSet) *ruleFlags {
	f := &ruleFlags{timeout: grading.DefaultTimeout}
	flags.Func("on", "", appendTo(&f.on))
	flags.Func("extra", "", appendTo(&f.extra))
	flags.BoolVar(&f.allOrNothing, "all-or-nothing", false, "")
	flags.Func("tests", "", setOnce(&f.tests))
	flags.Func("timeout", "", f.setTimeout)
	return f
}

func (f *ruleFlags) setTimeout(value string) error {
	timeout, err := time.ParseDuration(value)
	if err != nil || timeout < time.Second {
		return errors.New("it takes a time of a second or more, such as 30s")
	}
	f.timeout = timeout
	return nil
}

func appendTo(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, value)
		return nil
	}
}

// setOnce is for a flag whose second value would otherwise replace the first in silence.
func setOnce(folder *string) func(string) error {
	return func(value string) error {
		if *folder != "" || value == "" {
			return errors.New("it takes one folder")
		}
		*folder = value
		return nil
	}
}

// rules returns what the flags stand for. See grading.Choice for the class.
func (f *ruleFlags) rules(syllabus grading.Syllabus, class func() grading.ClassSummary) (grading.Rules, error) {
	assignment, err := syllabus.Choose(grading.Choice{On: f.on, Extra: f.extra, Class: class})
	if errors.Is(err, grading.ErrNothingToGrade) {
		return grading.Rules{}, err
	}
	if err != nil {
		return grading.Rules{}, args.Mistake(err)
	}

	rules := grading.Rules{Assignment: assignment, Timeout: f.timeout, AllOrNothing: f.allOrNothing}
	if f.tests != "" {
		rules.Private, err = syllabus.ReadPrivateTests(f.tests, assignment)
		if err != nil {
			return grading.Rules{}, fmt.Errorf("--tests: %w", err)
		}
	}
	return rules, nil
}
