package main

import (
	"cmp"
	"fmt"
	"io"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/shell/args"
)

// runVersion prints the course's version or, given a folder, that of a workspace.
func runVersion(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 1)
	if err != nil {
		return err
	}
	version, err := course.Version()
	if err != nil {
		return err
	}
	if len(rest) == 0 {
		fmt.Fprintln(out, version)
		return nil
	}

	dir := rest[0]
	recorded, err := versionsIn(course, dir)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%-12s  this course\n", version)
	differs := false
	for _, r := range recorded {
		fmt.Fprintf(out, "%-12s  %s\n", cmp.Or(r.version, "not recorded"), r.what)
		differs = differs || r.version != version
	}
	if differs {
		fmt.Fprintf(out, "\n%s\n", adviceToUpdate(dir))
	}
	return nil
}

// A recordedVersion is the version of a workspace of the track, or of one exercise.
type recordedVersion struct {
	what    string
	version string
}

func versionsIn(course chapters.Course, dir string) ([]recordedVersion, error) {
	if isTrackWorkspace(dir) {
		w, err := workspace.Open(dir)
		if err != nil {
			return nil, err
		}
		version, err := w.Version()
		return []recordedVersion{{what: "the workspace", version: version}}, err
	}

	exercises, err := exercisesOfWorkspace(course, dir)
	if err != nil {
		return nil, err
	}
	var versions []recordedVersion
	for _, e := range exercises {
		record, err := e.RecordIn(dir)
		if err != nil {
			return nil, err
		}
		versions = append(versions, recordedVersion{what: e.Folder(), version: record.Version})
	}
	return versions, nil
}

func isTrackWorkspace(dir string) bool {
	_, err := workspace.Find(dir)
	return err == nil
}

// exercisesOfWorkspace returns the exercises that a workspace has. There is at least one.
func exercisesOfWorkspace(course chapters.Course, dir string) ([]exercise.Exercise, error) {
	all, err := exercise.Load(course)
	if err != nil {
		return nil, err
	}
	found := exercise.In(all, dir)
	if len(found) == 0 {
		return nil, fmt.Errorf("%s is not a workspace; name a folder that build or start has made", dir)
	}
	return found, nil
}
