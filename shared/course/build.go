package main

import (
	"cmp"
	"fmt"
	"io"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/track"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/tool"
	"example.com/terrace/shared/shell/args"
)

// runBuild makes a workspace in which to build the engine.
func runBuild(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 1, "the folder")
	if err != nil {
		return err
	}
	dir := rest[0]
	if len(rest) == 2 && track.IsStepName(dir) && !track.IsStepName(rest[1]) {
		return args.Mistake(fmt.Errorf("the folder comes first: build %s %s", tool.Quoted(rest[1]), dir))
	}

	steps, err := track.Load(course)
	if err != nil {
		return err
	}
	start, err := steps.Find(cmp.Or(args.At(rest, 1), steps[0].ID))
	if err != nil {
		return args.Mistake(err)
	}
	seed, err := steps.Seed(start)
	if err != nil {
		return err
	}
	_, opened, err := workspace.Create(dir, seed)
	if err != nil {
		return err
	}

	fmt.Fprintf(out, "Your workspace is %s.\n\n", dir)
	tool.PrintOpened(out, opened)
	fmt.Fprintf(out, "\nRead %s there, and then run:\n", workspace.BriefName(start.ID))

	// In cmd.exe, cd does not change the drive. All the shells have pushd, which does.
	fmt.Fprintf(out, "  pushd %s\n  go tool course check\n", tool.Quoted(dir))
	return nil
}
