package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"example.com/terrace/shared/course/worksheet"
	"example.com/terrace/shared/draw"
	"example.com/terrace/shared/lab/quiz"
	"example.com/terrace/shared/shell/args"
)

// writeClassSet writes the sheets and their key. It does not print the seed, since
// a teacher's terminal may be on a projector.
func writeClassSet(request quizRequest, out io.Writer) error {
	if err := checkClassRequest(request); err != nil {
		return args.Mistake(err)
	}
	if err := worksheet.CheckFree(request.out); err != nil {
		return err
	}

	printed, err := askChapter(request)
	if err != nil {
		return err
	}
	var set quiz.Set
	if err := json.Unmarshal(printed, &set); err != nil {
		return err
	}
	if err := worksheet.SaveSet(request.out, set, request.command()); err != nil {
		return err
	}

	sheets := draw.Count(len(set.Sheets), "sheet")
	fmt.Fprintf(out, "Wrote %s of %d points. Open each file in a browser, and print it.\n", sheets, set.Sheets[0].Points())
	fmt.Fprintf(out, "  To hand out:     %s\n", filepath.Join(request.out, worksheet.SheetsFile))
	fmt.Fprintf(out, "  To keep secret:  %s\n", filepath.Join(request.out, worksheet.KeyFile))
	return nil
}

func checkClassRequest(request quizRequest) error {
	switch {
	case request.withAnswers:
		return errors.New("a class set always has its answers in its key, so leave --answers out")
	case request.out == "" || isHTML(request.out):
		return errors.New("a class set is two files, so give --out a folder for them")
	default:
		return quiz.CheckSet(request.seed, request.sheets)
	}
}
