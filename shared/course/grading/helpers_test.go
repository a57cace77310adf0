package grading

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/grading/submission"
	"example.com/terrace/shared/course/workspace"
	"example.com/terrace/shared/course/workspace/packed"
)

var loadOnce = sync.OnceValues(func() (Syllabus, error) {
	course, err := chapters.Here()
	if err != nil {
		return Syllabus{}, err
	}
	return LoadSyllabus(course)
})

func syllabus(t *testing.T) Syllabus {
	t.Helper()
	s, err := loadOnce()
	require.NoError(t, err)
	return s
}

func item(t *testing.T, id string) Item {
	t.Helper()
	all := syllabus(t).items
	return all[all.index(id)]
}

func rulesFor(t *testing.T, list string) Rules {
	t.Helper()
	assignment, err := syllabus(t).Choose(Choice{On: []string{list}})
	require.NoError(t, err)
	return Rules{Assignment: assignment, Timeout: DefaultTimeout}
}

// edited returns the files with one piece of text replaced, which has to be there.
func edited(t *testing.T, files chapters.Files, name, before, after string) chapters.Files {
	t.Helper()
	require.Contains(t, string(files[name]), before)
	return with(files, name, strings.Replace(string(files[name]), before, after, 1))
}

func with(files chapters.Files, name, text string) chapters.Files {
	return files.With(chapters.Files{name: []byte(text)})
}

// solvedExercise returns a workspace with our solution to one exercise.
func solvedExercise(t *testing.T, id string) chapters.Files {
	t.Helper()
	files, err := item(t, id).Exercise.Solution()
	require.NoError(t, err)
	return with(files, "_course/VERSION", syllabus(t).Version).Under("ex" + id)
}

func unsolvedExercise(t *testing.T, id string) chapters.Files {
	t.Helper()
	files, err := item(t, id).Exercise.Starter()
	require.NoError(t, err)
	return with(files, "_course/VERSION", syllabus(t).Version).Under("ex" + id)
}

// packOfPart1 returns the first steps of the track, as a workspace carries them.
func packOfPart1(t *testing.T) workspace.Pack {
	t.Helper()
	s := syllabus(t)
	pack, err := s.Track.In(s.Course[0]).Pack()
	require.NoError(t, err)
	return pack
}

// trackWorkspace returns a workspace that has some code, and is at a step of part 1.
func trackWorkspace(t *testing.T, step string, code chapters.Files) chapters.Files {
	t.Helper()
	files := with(code, "_course/progress.json", fmt.Sprintf(`{"Step": %q, "Start": "1a"}`, step))
	files = with(files, "_course/VERSION", syllabus(t).Version)
	return withPack(t, files, packOfPart1(t))
}

func withPack(t *testing.T, files chapters.Files, pack workspace.Pack) chapters.Files {
	t.Helper()
	text, err := json.Marshal(pack)
	require.NoError(t, err)
	compressed, err := packed.Compress(text)
	require.NoError(t, err)
	return with(files, "_course/track.json.gz", string(compressed))
}

func withPrevious(files, previous chapters.Files) chapters.Files {
	code, _ := split(previous, workspace.IsLearners)
	return files.With(code.Under("_course/previous"))
}

func handIn(t *testing.T, files chapters.Files) submission.Submission {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "ann")
	require.NoError(t, with(files, "notes.txt", "").WriteTo(dir))
	return submission.Submission{Name: "ann", Path: dir}
}

// grade grades one submission.
func grade(t *testing.T, rules Rules, files chapters.Files) Result {
	t.Helper()
	results, err := syllabus(t).Grade(t.Context(), rules, []submission.Submission{handIn(t, files)}, func(Result) {})
	require.NoError(t, err)
	return results[0]
}

// verdicts returns a word for each mark: "full", "part", "zero" or "ungraded".
func verdicts(result Result) string {
	var words []string
	for _, mark := range result.Marks {
		switch {
		case mark.NotGraded != nil:
			words = append(words, "ungraded")
		case mark.Score == mark.Points:
			words = append(words, "full")
		case mark.Score > 0:
			words = append(words, "part")
		default:
			words = append(words, "zero")
		}
	}
	return strings.Join(words, " ")
}
