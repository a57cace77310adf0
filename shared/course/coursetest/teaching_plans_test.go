package coursetest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/course/track"
	"example.com/terrace/shared/lab/demo"
)

// The headings of the two plans in docs/teaching.md.
const (
	tenWeeks  = "Ten weeks"
	fiveWeeks = "Five weeks"
)

// plannedWeek is a row of a plan's table, with each cell as it is written.
type plannedWeek struct {
	name    string // such as "Ten weeks, week 3"
	read    string
	build   string
	lines   string
	hunt    string
	minutes string
}

func teachingPage(t *testing.T) string {
	t.Helper()
	course, err := chapters.Here()
	require.NoError(t, err)
	return readPage(t, course.Root(), "docs/teaching.md")
}

// weekRow matches a row of a table that starts with a number.
var weekRow = regexp.MustCompile(`(?m)^\| \d+ \|.*\|`)

// readPlan returns the weeks in the table under a heading.
func readPlan(t *testing.T, heading string) []plannedWeek {
	t.Helper()
	_, rest, _ := strings.Cut(teachingPage(t), "\n### "+heading)
	section, _, _ := strings.Cut(rest, "\n#")

	var weeks []plannedWeek
	for _, row := range weekRow.FindAllString(section, -1) {
		cells := strings.Split(strings.Trim(row, "|"), "|")
		require.Len(t, cells, 7, row)
		for i := range cells {
			cells[i] = strings.Trim(cells[i], " `")
		}
		weeks = append(weeks, plannedWeek{
			name:    heading + ", week " + cells[0],
			read:    cells[2],
			build:   cells[3],
			lines:   cells[4],
			hunt:    cells[5],
			minutes: cells[6],
		})
	}
	require.NotEmpty(t, weeks, "there is no plan under %q", heading)
	return weeks
}

func readBothPlans(t *testing.T) []plannedWeek {
	t.Helper()
	return slices.Concat(readPlan(t, tenWeeks), readPlan(t, fiveWeeks))
}

// stepsIn returns the steps of a list such as "3d, 3f-3j".
func stepsIn(t *testing.T, list string) track.Track {
	t.Helper()
	steps, err := loadTrack()
	require.NoError(t, err)

	var chosen track.Track
	for item := range strings.SplitSeq(list, ",") {
		ends := strings.Split(strings.TrimSpace(item), "-")
		first, err := steps.Find(ends[0])
		require.NoError(t, err)
		last, err := steps.Find(ends[len(ends)-1])
		require.NoError(t, err)

		from := slices.Index(steps, first)
		to := slices.Index(steps, last)
		require.LessOrEqual(t, from, to, "%s runs backwards", item)
		chosen = append(chosen, steps[from:to+1]...)
	}
	return chosen
}

func stepIDs(steps track.Track) []string {
	var ids []string
	for _, step := range steps {
		ids = append(ids, step.ID)
	}
	return ids
}

func exercisesByID(t *testing.T) map[string]exercise.Exercise {
	t.Helper()
	course, err := chapters.Here()
	require.NoError(t, err)
	all, err := exercise.Load(course)
	require.NoError(t, err)

	byID := map[string]exercise.Exercise{}
	for _, e := range all {
		byID[e.ID] = e
	}
	return byID
}

func TestTheTenWeekPlanBuildsEachStepOnceAndInOrder(t *testing.T) {
	steps, err := loadTrack()
	require.NoError(t, err)

	var built track.Track
	for _, week := range readPlan(t, tenWeeks) {
		built = append(built, stepsIn(t, week.build)...)
	}
	assert.Equal(t, stepIDs(steps), stepIDs(built))
	assert.Contains(t, teachingPage(t), fmt.Sprintf("each of the %d steps", len(steps)))
}

func TestTheFiveWeekPlanSaysHowManyStepsAreBuiltAndRead(t *testing.T) {
	built := 0
	read := 0
	for _, week := range readPlan(t, fiveWeeks) {
		built += len(stepsIn(t, week.build))
		read += len(stepsIn(t, week.read))
	}
	page := teachingPage(t)
	assert.Contains(t, page, fmt.Sprintf("build %d steps", built))
	assert.Contains(t, page, fmt.Sprintf("only read %d more", read-built))
}

func TestEachWeekReadsTheStepsThatItBuilds(t *testing.T) {
	for _, week := range readBothPlans(t) {
		read := stepIDs(stepsIn(t, week.read))
		built := stepIDs(stepsIn(t, week.build))
		assert.Subset(t, read, built, week.name)
	}
}

func TestEachWeekHasTheLinesOfItsSteps(t *testing.T) {
	for _, week := range readBothPlans(t) {
		lines := 0
		for _, step := range stepsIn(t, week.build) {
			lines += step.Lines()
		}
		assert.Equal(t, strconv.Itoa(lines), week.lines, "the lines of %s", week.name)
	}
}

func TestEachWeekHasTheMinutesOfItsBugHunts(t *testing.T) {
	exercises := exercisesByID(t)
	for _, week := range readBothPlans(t) {
		if week.hunt == "" {
			assert.Empty(t, week.minutes, week.name)
			continue
		}

		var total time.Duration
		for id := range strings.SplitSeq(week.hunt, ",") {
			hunt := exercises[id]
			require.Equal(t, exercise.BugHunt, hunt.Kind, "%s sets %s as a bug hunt", week.name, id)
			estimate, err := time.ParseDuration(strings.Replace(hunt.Time, " minutes", "m", 1))
			require.NoError(t, err)
			total += estimate
		}
		assert.Equal(t, fmt.Sprint(total.Minutes()), week.minutes, "the minutes of %s", week.name)
	}
}

var (
	stepMention      = regexp.MustCompile(`\b[1-5][a-z]\b`)
	extensionsListed = regexp.MustCompile("suits `--extra`: (.*)")
	exerciseMention  = regexp.MustCompile(`\d\.\d+`)
	demoMention      = regexp.MustCompile(`\./part(\d)\S* demo ([\w-]+)`)
)

func TestTheTeachingPageNamesOnlyStepsThatExist(t *testing.T) {
	steps, err := loadTrack()
	require.NoError(t, err)
	assert.Subset(t, stepIDs(steps), stepMention.FindAllString(teachingPage(t), -1))
}

// The page need not list an extension that a teacher has added.
func TestWhatTheTeachingPageListsAsExtensionsAreExtensions(t *testing.T) {
	var extensions []string
	for id, e := range exercisesByID(t) {
		if e.Kind == exercise.Extend {
			extensions = append(extensions, id)
		}
	}
	listed := extensionsListed.FindString(teachingPage(t))
	require.NotEmpty(t, listed)
	assert.Subset(t, extensions, exerciseMention.FindAllString(listed, -1))
}

func TestEachLectureShowsDemosThatItsChapterHas(t *testing.T) {
	shown := demoMention.FindAllStringSubmatch(teachingPage(t), -1)
	require.NotEmpty(t, shown)
	for _, match := range shown {
		part, err := strconv.Atoi(match[1])
		require.NoError(t, err)
		assert.Contains(t, demo.Names(parts[part].Anomalies), match[2], "the demos of part %d", part)
	}
}
