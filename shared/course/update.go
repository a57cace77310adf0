package main

import (
	"fmt"
	"io"
	"path/filepath"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/track"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/tool"
	"example.com/terrace/shared/shell/args"
)

// runUpdate brings a workspace of either kind to this version of the course.
func runUpdate(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 0, "the folder")
	if err != nil {
		return err
	}
	version, err := course.Version()
	if err != nil {
		return err
	}

	dir := rest[0]
	update := updateExercises
	if isTrackWorkspace(dir) {
		update = updateTrack
	}
	changed, err := update(course, dir, out)
	if err != nil {
		return err
	}
	if !changed {
		fmt.Fprintf(out, "%s is at version %s already. Nothing has been changed.\n", dir, version)
		return nil
	}
	fmt.Fprintf(out, "\n%s is now at version %s. To see where you stand:\n", dir, version)
	fmt.Fprintf(out, "  go run ./shared/course check %s\n", tool.Quoted(dir))
	return nil
}

func updateTrack(course chapters.Course, dir string, out io.Writer) (changed bool, err error) {
	w, err := workspace.Open(dir)
	if err != nil {
		return false, err
	}
	steps, err := track.Load(course)
	if err != nil {
		return false, err
	}
	updated, err := steps.Update(w)
	if err != nil || !updated.Changed {
		return false, err
	}

	fmt.Fprintf(out, "The workspace has been updated, and is still at step %s.\n", w.Step().ID)
	tool.PrintNews(out, updated.News)
	tool.PrintNotes(out, updated.Notes)
	printKept(out, updated.Kept)
	return true, nil
}

func updateExercises(course chapters.Course, dir string, out io.Writer) (changed bool, err error) {
	exercises, err := exercisesOfWorkspace(course, dir)
	if err != nil {
		return false, err
	}
	unknown, err := exercise.OtherFolders(dir, exercises)
	if err != nil {
		return false, err
	}
	updated, err := exercise.Update(dir, exercises)
	if err != nil {
		return false, err
	}
	for _, folder := range unknown {
		fmt.Fprintf(out, "%s is no exercise of this version, and is left as it is.\n", folder)
	}
	if !updated.Changed {
		return false, nil
	}

	fmt.Fprintf(out, "The workspace has been updated, with news for %d of its %d exercises.\n", len(updated.Folders), len(exercises))
	tool.PrintNotes(out, updated.Notes)
	for _, f := range updated.Folders {
		fmt.Fprintf(out, "\n---- %s ----\n", f.Exercise.Heading())
		tool.PrintNews(out, f.News)
		tool.PrintNotes(out, f.Notes)
	}
	printKept(out, updated.Kept)
	return true, nil
}

func printKept(out io.Writer, kept string) {
	if kept != "" {
		fmt.Fprintf(out, "\nThe files as they were are in the workspace's %s.\n", filepath.FromSlash(kept))
	}
}

func adviceToUpdate(dir string) string {
	return "This brings the workspace to this version, and keeps your work:\n  go run ./shared/course update " + tool.Quoted(dir)
}
