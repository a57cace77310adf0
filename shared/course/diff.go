package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/shell/args"
)

func diff(course chapters.Course, argv []string, out io.Writer) error {
	flags := args.Flags()
	stat := flags.Bool("stat", false, "")
	all := flags.Bool("all", false, "")
	rest, err := args.Parse(flags, argv, 0, "the part")
	if err != nil {
		return err
	}
	c, err := course.Find(rest[0])
	if err != nil {
		return args.Mistake(err)
	}
	diffs, err := course.Differences(c)
	if err != nil {
		return err
	}
	table, err := c.Table()
	if err != nil {
		return err
	}
	slices.SortStableFunc(diffs, func(a, b chapters.Difference) int { return table.Index(a) - table.Index(b) })

	for _, d := range diffs {
		if d.Supporting() && !*all {
			continue
		}
		from := "/dev/null"
		to := "/dev/null"
		if d.Status != chapters.Added {
			from = course[c.Part-2].Name + "/" + d.Name
		}
		if d.Status != chapters.Removed {
			to = c.Name + "/" + d.Name
		}
		text := udiff.Unified(from, to, string(d.Old), string(d.New))
		if *stat {
			// One of the "\n+" is the header's.
			text = fmt.Sprintf("%-8s %-40s +%d -%d\n", d.Status, d.Name, strings.Count(text, "\n+")-1, strings.Count(text, "\n-"))
		}
		fmt.Fprint(out, text)
	}
	return nil
}
