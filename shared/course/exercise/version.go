package exercise

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace/packed"
)

// These are in an exercise's folder. The go command leaves _course out of ./...
const (
	versionName = "_course/VERSION"
	starterName = "_course/starter.json.gz"
)

// Record is what an exercise's folder says of where it came from. It is empty for
// a folder that was made before the course had versions.
type Record struct {
	Version string
	Starter chapters.Files
}

// ReadRecord reads the record among the files of one exercise's folder, which have
// names such as _course/VERSION and need not be trusted.
func ReadRecord(files chapters.Files) (Record, error) {
	record := Record{Version: chapters.VersionIn(files[versionName])}
	compressed, ok := files[starterName]
	if !ok {
		return record, nil
	}

	var err error
	record.Starter, err = decodeStarter(compressed)
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", starterName, err)
	}
	return record, nil
}

func decodeStarter(compressed []byte) (chapters.Files, error) {
	text, err := packed.Expand(compressed)
	if err != nil {
		return nil, err
	}
	var starter chapters.Files
	if err := json.Unmarshal(text, &starter); err != nil {
		return nil, err
	}
	return starter, starter.CheckNames()
}

// files returns the record as an exercise's folder holds it.
func (r Record) files() (chapters.Files, error) {
	text, err := json.Marshal(r.Starter)
	if err != nil {
		return nil, err
	}
	compressed, err := packed.Compress(text)
	return chapters.Files{versionName: []byte(r.Version + "\n"), starterName: compressed}, err
}

// freshFolder returns the exercise's starter together with its record.
func (e Exercise) freshFolder(version string) (chapters.Files, error) {
	starter, err := e.Starter()
	if err != nil {
		return nil, err
	}
	record, err := Record{Version: version, Starter: starter}.files()
	return starter.With(record), err
}

// courseVersion returns the version of the course that the exercise is from.
func (e Exercise) courseVersion() (string, error) {
	course, err := chapters.Load(e.root())
	if err != nil {
		return "", err
	}
	return course.Version()
}

// RecordIn returns the record of the exercise's folder in a workspace.
func (e Exercise) RecordIn(workspace string) (Record, error) {
	files, err := chapters.ReadFiles(filepath.Join(workspace, e.Folder()), versionName, starterName)
	if err != nil {
		return Record{}, err
	}
	record, err := ReadRecord(files)
	if err != nil {
		return Record{}, fmt.Errorf("%s/%w", e.Folder(), err)
	}
	return record, nil
}
