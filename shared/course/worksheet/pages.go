// Package worksheet lays out what package quiz has drawn as pages to print, and saves them.
// Each page is one HTML file that needs no other. This is apart from package quiz, so that
// the engines that a browser downloads do not carry it.
package worksheet

import (
	"embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/yuin/goldmark"

	"example.com/terrace/shared/lab/quiz"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"markdown": fromMarkdown,
	"letter":   quiz.Letter,
	"join":     strings.Join,
	"ordinal":  func(index int) int { return index + 1 },
	"opening":  func() string { return quiz.Opening },
}).ParseFS(templateFiles, "templates/*"))

func fromMarkdown(text string) (template.HTML, error) {
	var html strings.Builder
	err := goldmark.Convert([]byte(text), &html)
	return template.HTML(html.String()), err
}

// A paper is one sheet, with all that is printed on it.
type paper struct {
	quiz.Sheet
	quiz.Page // It is empty on the sheets of a set.

	Part int
	Name string // such as "sheet 12"
}

// PracticePage gives a practice sheet as HTML.
func PracticePage(practice quiz.Practice, page quiz.Page) (string, error) {
	name := fmt.Sprintf("practice sheet, seed %d", practice.Seed)
	return sheetsPage([]paper{{Sheet: practice.Sheet, Page: page, Part: practice.Part, Name: name}})
}

// classPage gives the sheets to hand out. The template never gets the set's seed.
func classPage(set quiz.Set) (string, error) {
	var papers []paper
	for _, sheet := range set.Sheets {
		papers = append(papers, paper{Sheet: sheet, Part: set.Part, Name: fmt.Sprintf("sheet %d", sheet.Number)})
	}
	return sheetsPage(papers)
}

func sheetsPage(papers []paper) (string, error) {
	var html strings.Builder
	err := templates.ExecuteTemplate(&html, "sheets.html", papers)
	return html.String(), err
}

// keyPage gives the answers of a set, and the command that writes it again.
func keyPage(set quiz.Set, command string) (string, error) {
	key := struct {
		quiz.Set
		Command string
	}{set, command}

	var html strings.Builder
	err := templates.ExecuteTemplate(&html, "key.html", key)
	return html.String(), err
}
