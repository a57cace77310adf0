package quiz

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/view"
)

// Maker makes one chapter's worksheets.
type Maker struct {
	Part int
	Open shell.Opener
	Lab  isolation.Lab

	Width int // of the page, for the pictures in a question's Working
}

// Practice makes the practice sheet of a seed.
func (m Maker) Practice(seed uint64) (Practice, error) {
	sheet, err := m.sheet(seed, 0, map[string]bool{})
	return Practice{Part: m.Part, Seed: seed, Sheet: sheet}, err
}

// Set makes sheets for a class, in which no question comes twice. A larger set
// of the same seed starts with the same sheets.
func (m Maker) Set(seed uint64, sheets int) (Set, error) {
	if err := CheckSet(seed, sheets); err != nil {
		return Set{}, err
	}

	set := Set{Part: m.Part, Seed: seed}
	used := map[string]bool{}
	for number := 1; number <= sheets; number++ {
		sheet, err := m.sheet(seed, number, used)
		if err != nil {
			return Set{}, err
		}
		set.Sheets = append(set.Sheets, sheet)
	}
	return set, nil
}

// An author draws the questions of one sheet.
type author struct {
	Maker
	random *rand.Rand
}

// A kind draws one question. The error is errUnequal if that came out too easy or too hard.
type kind func() (Question, error)

var errUnequal = errors.New("the question is not as hard as the others of its kind")

func (a author) kinds() []kind {
	switch a.Part {
	case 1:
		return []kind{a.crashedWrites, a.logRecords, a.crashedWrites}
	case 2:
		return []kind{a.skipList, a.crashedWrites, a.skipList}
	case 3:
		return []kind{a.readPath(deletedKey), a.crashedWrites, a.readPath(absentKey)}
	case 4:
		return []kind{a.crashedCommits, a.under(noWait), a.under(waiting), a.under(readCommitted), a.textbook}
	default:
		return []kind{a.snapshots, a.under(waiting), a.under(optimistic), a.under(snapshotIsolation), a.textbook}
	}
}

// sheet draws a question of each kind. It avoids those that are used, and adds its own.
func (m Maker) sheet(seed uint64, number int, used map[string]bool) (Sheet, error) {
	a := author{Maker: m, random: randomFor(seed, m.Part, number)}
	sheet := Sheet{Number: number}
	for i, draw := range a.kinds() {
		q, err := drawUntilEqual(draw, used)
		if err != nil {
			return Sheet{}, fmt.Errorf("question %d: %w", i+1, err)
		}
		sheet.Questions = append(sheet.Questions, q)
	}
	return sheet, nil
}

// maxDraws is far more than a correct engine needs. A learner's engine may be wrong in
// such a way that no draw will do.
const maxDraws = 3000

func drawUntilEqual(draw kind, used map[string]bool) (Question, error) {
	for range maxDraws {
		q, err := draw()
		if errors.Is(err, errUnequal) {
			continue
		}
		if err != nil {
			return Question{}, err
		}

		text := strings.Join(q.Given, "\n")
		if !used[text] {
			used[text] = true
			return q, nil
		}
	}
	return Question{}, fmt.Errorf("the engine answered none of %d scripts as it should; run its tests", maxDraws)
}

func parse(script []string) (isolation.Schedule, error) {
	return isolation.Read("quiz", strings.NewReader(strings.Join(script, "\n")))
}

// run runs a script on the engine. No command of a worksheet should fail.
func (a author) run(script []string) (demo.Timeline, error) {
	schedule, err := parse(script)
	if err != nil {
		return nil, err
	}
	timeline, err := demo.Record(a.Part, a.Open, schedule.Lines)
	if err != nil {
		return nil, err
	}

	for _, event := range timeline {
		if event.Result.Kind == shell.Error {
			return nil, fmt.Errorf("%v: %s", event.Line, event.Result.Remark)
		}
	}
	return timeline, nil
}

// transcript shows a command with its result, as the shell does.
func (a author) transcript(timeline demo.Timeline, command string) []string {
	var lines []string
	for _, event := range timeline {
		if event.Line.String() == command {
			lines = append(lines, event.Lines(a.Width)...)
		}
	}
	return lines
}

// pictureIn returns the data behind a result's picture, or the zero V if it has no such picture.
func pictureIn[V view.View](result shell.Result) V {
	for _, v := range result.Views {
		if picture, ok := v.(V); ok {
			return picture
		}
	}
	var none V
	return none
}
