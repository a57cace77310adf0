// Package quiz makes worksheets. Each question is a random script, and its answers
// are what the real engine does with it.
//
//	seed ──► draw a script ──► run it ──► as hard as on every other sheet? ──► Question
//	              ▲                                     │ no
//	              └─────────────────────────────────────┘
//
// Each kind of question has a file, which says what makes two of them equally hard.
// That is always how much work there is, and never where in the script it lies. So the
// answers still differ from sheet to sheet.
package quiz

import "strings"

// Practice is a sheet that shows its seed, so whoever has it can print the answers.
type Practice struct {
	Part  int
	Seed  uint64
	Sheet Sheet
}

// Set is the sheets of a class. Its seed gives all their answers, and must stay secret.
type Set struct {
	Part   int
	Seed   uint64
	Sheets []Sheet
}

// Sheet is the questions for one student.
type Sheet struct {
	Number    int // counted from 1 in a Set, and zero for Practice
	Questions []Question
}

// Question is something to read, and blanks to fill in.
type Question struct {
	Title      string
	Prompt     string   // in Markdown
	Given      []string // the lines of a script or a schedule
	Blanks     []Blank
	PointsEach int      // for one blank
	Working    []string // the lines that show how the answers come about
}

// Blank is one thing that a question asks. It has just one right answer.
type Blank struct {
	Asks   string
	Answer string
}

// Opening is what every sheet says before its first question.
const Opening = "Each question has a new database of its own. A read of an absent key gives `not found`."

// Points is the most that the sheet can earn.
func (s Sheet) Points() int {
	total := 0
	for _, q := range s.Questions {
		total += q.Points()
	}
	return total
}

// Points is the most that the question can earn.
func (q Question) Points() int {
	return q.PointsEach * len(q.Blanks)
}

// Letter names a question's blanks, on the sheet and in the key: A, B, C and so on.
func Letter(index int) string {
	return string(rune('A' + index))
}

func (q *Question) ask(asks, answer string) {
	q.Blanks = append(q.Blanks, Blank{Asks: asks, Answer: answer})
}

// listed is the answer to a blank that asks for several things.
func listed(things []string) string {
	if len(things) == 0 {
		return "none"
	}
	return strings.Join(things, ", ")
}
