package submission

import (
	"bytes"
	"fmt"
	"maps"
	"strings"

	"example.com/terrace/shared/course/chapters"
)

// findings is what a search has come across.
type findings struct {
	workspaces   []workspace
	brokenTracks []entry
	notes        []string
	hasUnread    bool
}

// workspace is a workspace of the track, or one exercise's folder.
type workspace struct {
	top      entry
	exercise string // the ID, or "" for the track
	files    chapters.Files
}

// maxNotes keeps a folder that is full of links from flooding the teacher's notes.
const maxNotes = 20

func (f *findings) note(format string, values ...any) {
	switch {
	case len(f.notes) < maxNotes:
		f.notes = append(f.notes, fmt.Sprintf(format, values...))
	case len(f.notes) == maxNotes:
		f.notes = append(f.notes, "further notes are left out")
	}
}

// noteUnread is for something that was passed over, and that may hold work.
func (f *findings) noteUnread(format string, values ...any) {
	f.hasUnread = true
	f.note(format, values...)
}

func (f *findings) noteLink(link entry) {
	f.noteUnread("%v is a link, and was not followed", link)
}

// work returns what is to be graded of the submission.
func (f *findings) work() (Work, error) {
	chosen := map[string]workspace{}
	for _, found := range f.workspaces {
		first, seen := chosen[found.exercise]
		switch {
		case !seen:
			chosen[found.exercise] = found
		case !sameFiles(first.files, found.files):
			return Work{}, ambiguityError(first, found)
		}
	}

	work := Work{Track: chosen[""].files, Exercises: map[string]chapters.Files{}}
	for id, found := range chosen {
		if id != "" {
			work.Exercises[id] = found.files
		}
	}

	for _, broken := range f.brokenTracks {
		problem := fmt.Sprintf("%v was handed in without %s/%s", broken, courseDir, progressName)
		advice := "ask for the whole folder, with " + courseDir
		switch {
		case len(chosen) == 0:
			return Work{}, fmt.Errorf("%w that is whole: %s; %s", ErrNoWorkspace, problem, advice)
		case work.Track == nil:
			return Work{}, fmt.Errorf("%s; %s", problem, advice)
		}
		f.note("%s, and was passed over", problem)
	}
	if len(chosen) == 0 {
		return Work{}, f.noWorkspaceError()
	}
	work.Notes = f.notes
	work.HasUnread = f.hasUnread
	return work, nil
}

func sameFiles(a, b chapters.Files) bool {
	return maps.EqualFunc(a, b, bytes.Equal)
}

// noWorkspaceError carries the notes, since they tell where the work may be.
func (f *findings) noWorkspaceError() error {
	if len(f.notes) == 0 {
		return fmt.Errorf("%w: there is no folder with %s in it, and none such as ex3.4", ErrNoWorkspace, courseDir)
	}
	return fmt.Errorf("%w: %s", ErrNoWorkspace, strings.Join(f.notes, "; "))
}

func ambiguityError(a, b workspace) error {
	what := "workspaces of the track"
	if a.exercise != "" {
		what = "copies of exercise " + a.exercise
	}
	return fmt.Errorf("%v and %v are different %s; remove the one that is not to be graded", a.top, b.top, what)
}
