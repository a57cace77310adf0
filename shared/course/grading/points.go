package grading

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// Points is a number of points, in hundredths. Whole numbers add up exactly, so a
// total is always the sum of the marks that a student sees.
type Points int

// OnePoint is what a step or an exercise is worth unless the teacher says otherwise.
const OnePoint Points = 100

var pointsPattern = regexp.MustCompile(`^\d{1,4}(\.\d{1,2})?$`)

func parsePoints(text string) (Points, error) {
	if !pointsPattern.MatchString(text) {
		return 0, fmt.Errorf("%q is not a number of points; write one below 10000, such as 2 or 1.25", text)
	}
	number, err := strconv.ParseFloat(text, 64)
	return Points(math.Round(number * float64(OnePoint))), err
}

// Float returns the points as a plain number.
func (p Points) Float() float64 {
	return float64(p) / float64(OnePoint)
}

// String returns a text such as "2" or "1.25".
func (p Points) String() string {
	return strconv.FormatFloat(p.Float(), 'f', -1, 64)
}

// partOf returns the points for passing some of the tests. Passing as many as the
// starter does earns nothing. It rounds down, so only passing all earns them all.
func (p Points) partOf(passed, starterPasses, tests int) Points {
	if passed == tests {
		return p
	}
	if passed <= starterPasses {
		return 0
	}
	return p * Points(passed-starterPasses) / Points(tests-starterPasses)
}
