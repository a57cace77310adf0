package quiz

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/draw"
)

// Page is how a practice sheet is to be shown.
type Page struct {
	Command     string // what prints the sheet again
	WithAnswers bool
}

// Markdown gives the sheet as Markdown, which also reads well as plain text of that width.
func (p Practice) Markdown(page Page, width int) string {
	blocks := []string{fmt.Sprintf("# Terrace, part %d: practice sheet, seed %d", p.Part, p.Seed)}
	if page.WithAnswers {
		blocks = append(blocks, "With answers. To print this again:", "    "+page.Command+" --answers")
	} else {
		blocks = append(blocks, "Name: ______________________")
		blocks = append(blocks, paragraph("To print this again, or its answers if you add `--answers`:", width))
		blocks = append(blocks, "    "+page.Command)
	}
	blocks = append(blocks, paragraph(fmt.Sprintf("%s There are %d points in all.", Opening, p.Sheet.Points()), width))

	for i, q := range p.Sheet.Questions {
		blocks = append(blocks, fmt.Sprintf("## %d. %s (%d points)", i+1, q.Title, q.Points()))
		blocks = append(blocks, paragraph(q.Prompt, width))
		blocks = append(blocks, listing(slices.Concat(q.Given, []string{""}, q.blankLines(page.WithAnswers)), width))
		if page.WithAnswers && len(q.Working) > 0 {
			blocks = append(blocks, "The working:", listing(q.Working, width))
		}
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

func (q Question) blankLines(withAnswers bool) []string {
	widest := 0
	for _, blank := range q.Blanks {
		widest = max(widest, len(blank.Asks))
	}

	var lines []string
	for i, blank := range q.Blanks {
		answer := "________________________"
		if withAnswers {
			answer = blank.Answer
		}
		lines = append(lines, fmt.Sprintf("%s  %-*s → %s", Letter(i), widest, blank.Asks, answer))
	}
	return lines
}

func paragraph(text string, width int) string {
	return strings.Join(draw.Wrap(text, width, ""), "\n")
}

// listing fences the lines, and wraps those that are too wide.
func listing(lines []string, width int) string {
	var wrapped []string
	for _, line := range lines {
		wrapped = append(wrapped, draw.Wrap(line, width, "    ")...)
	}
	return "```text\n" + strings.Join(wrapped, "\n") + "\n```"
}
