package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/worksheet"
	"example.com/terrace/shared/draw"
	"example.com/terrace/shared/lab/quiz"
	"example.com/terrace/shared/shell/args"
)

// A quizRequest is a command line of quiz.
type quizRequest struct {
	chapter     chapters.Chapter
	seed        uint64
	withAnswers bool
	isForClass  bool
	sheets      int // if it is for a class
	out         string
}

// runQuiz prints a practice sheet, or writes a class set.
func runQuiz(course chapters.Course, argv []string, out io.Writer) error {
	request, err := parseQuiz(course, argv)
	if err != nil {
		return err
	}
	if request.isForClass {
		return writeClassSet(request, out)
	}
	return writePractice(request, out)
}

func parseQuiz(course chapters.Course, argv []string) (quizRequest, error) {
	var request quizRequest
	flags := args.Flags()
	seed := flags.String("seed", "", "")
	flags.BoolVar(&request.withAnswers, "answers", false, "")
	flags.IntVar(&request.sheets, "class", 0, "")
	flags.StringVar(&request.out, "out", "", "")
	rest, err := args.Parse(flags, argv, 0, "the part")
	if err != nil {
		return quizRequest{}, err
	}
	flags.Visit(func(given *flag.Flag) {
		if given.Name == "class" {
			request.isForClass = true
		}
	})

	request.chapter, err = course.Find(rest[0])
	if err != nil {
		return quizRequest{}, args.Mistake(err)
	}

	switch {
	case *seed != "":
		request.seed, err = quiz.ParseSeed(*seed)
	case request.isForClass:
		request.seed = quiz.NewSetSeed()
	case request.withAnswers:
		err = errors.New("answers belong to one sheet, so give --seed the number in its title")
	default:
		request.seed = quiz.NewPracticeSeed()
	}
	if err != nil {
		return quizRequest{}, args.Mistake(err)
	}
	return request, nil
}

func writePractice(request quizRequest, out io.Writer) error {
	var practice quiz.Practice
	printed, err := askChapter(request)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(printed, &practice); err != nil {
		return err
	}

	page := quiz.Page{Command: request.command(), WithAnswers: request.withAnswers}
	text := practice.Markdown(page, draw.DefaultWidth)
	if request.out == "" {
		_, err = io.WriteString(out, text)
		return err
	}

	if strings.EqualFold(filepath.Ext(request.out), ".pdf") {
		return args.Mistake(errors.New("for a PDF, write an .html file, and print that from a browser"))
	}

	// The shell's > would do too, but PowerShell 5 then writes UTF-16.
	if isHTML(request.out) {
		text, err = worksheet.PracticePage(practice, page)
		if err != nil {
			return err
		}
	}
	return worksheet.SavePractice(request.out, text)
}

func isHTML(file string) bool {
	extension := strings.ToLower(filepath.Ext(file))
	return extension == ".html" || extension == ".htm"
}

// command is what gives the same questions again.
func (r quizRequest) command() string {
	command := fmt.Sprintf("go run ./shared/course quiz %d --seed %d", r.chapter.Part, r.seed)
	if r.isForClass {
		command += fmt.Sprintf(" --class %d --out ../reprint", r.sheets)
	}
	return command
}

// askChapter has the chapter draw the questions, and returns them as JSON. It runs the
// chapter as a separate program, so that this tool builds even while a chapter does not.
func askChapter(request quizRequest) ([]byte, error) {
	cmd := exec.Command("go", "run", ".", "quiz", "--json",
		"--seed", fmt.Sprint(request.seed), "--class", fmt.Sprint(request.sheets))
	cmd.Dir = request.chapter.Dir
	cmd.Stderr = os.Stderr
	return cmd.Output()
}
