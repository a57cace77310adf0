// Package submission finds students' work in the forms in which it arrives, and
// reads it into memory.
//
// List turns a command's arguments into one Submission for each student. Read
// then searches a submission for workspaces. It treats a zip file as a folder,
// so all of these are alike:
//
//	alice/engine/db.go
//	alice/homework/mydb/engine/db.go
//	alice.zip/mydb/engine/db.go
//	class.zip/alice/upload.zip/mydb/engine/db.go
//
// Nothing is written to disk, and no link inside a submission is followed. A file
// that grading does not need is never opened. Where the package would have to
// guess which code is meant, it returns an error, since a wrong guess would
// become a wrong mark.
package submission

import (
	"errors"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
)

// Submission is what one student handed in: a folder or a zip file.
type Submission struct {
	Name string
	Path string // may lead into a zip file, as class.zip/alice does
}

// Work is what grading needs of a submission: the Go files, with LF for line
// ends, and the records that a workspace keeps in _course.
type Work struct {
	Track     chapters.Files            // the build track's workspace, or nil; names relative to its top
	Exercises map[string]chapters.Files // by ID such as "3.4"; names relative to the folder ex3.4
	Notes     []string                  // such as links that were not followed
	HasUnread bool                      // Some of the notes are about a place where more work may be.
}

// ErrNoWorkspace is wrapped by Read when there is nothing to grade.
var ErrNoWorkspace = errors.New("no workspace was found")

// Read finds the workspaces and reads them into memory. Any error means "not
// graded", and its text says why in a plain sentence.
func (s Submission) Read() (Work, error) {
	var r reader
	defer r.close()

	top, err := r.locate(s.Path)
	if err != nil {
		return Work{}, err
	}
	if err := r.search(top); err != nil {
		return Work{}, err
	}
	return r.findings.work()
}

// quote makes a name fit for a message. Unlike %q, it leaves the backslashes of
// a Windows path single.
func quote(name string) string {
	return `"` + gotest.Printable(name) + `"`
}
