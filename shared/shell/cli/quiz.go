//go:build !js

package cli

import (
	"encoding/json"
	"errors"
	"fmt"

	"example.com/terrace/shared/lab/quiz"
	"example.com/terrace/shared/shell/args"
)

// quiz prints a practice sheet. The flags --json and --class are for the course tool,
// which lays out the pages for a printer.
func (c Chapter) quiz(argv []string, std Streams) error {
	flags := args.Flags()
	seedText := flags.String("seed", fmt.Sprint(quiz.NewPracticeSeed()), "")
	answers := flags.Bool("answers", false, "")
	asJSON := flags.Bool("json", false, "")
	sheets := flags.Int("class", 0, "")
	if _, err := args.Parse(flags, argv, 0); err != nil {
		return err
	}
	seed, err := quiz.ParseSeed(*seedText)
	if err != nil {
		return args.Mistake(err)
	}
	maker := quiz.Maker{Part: c.Part, Open: c.Open, Lab: c.Lab, Width: widthOf(std.Out)}

	if *sheets != 0 {
		if !*asJSON {
			return errors.New("the course tool writes class sets; " +
				"in a checkout of the course, see go run ./shared/course quiz --help")
		}
		set, err := maker.Set(seed, *sheets)
		if err != nil {
			return err
		}
		return json.NewEncoder(std.Out).Encode(set)
	}

	practice, err := maker.Practice(seed)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(std.Out).Encode(practice)
	}
	page := quiz.Page{Command: fmt.Sprintf("go run . quiz --seed %d", seed), WithAnswers: *answers}
	_, err = fmt.Fprint(std.Out, practice.Markdown(page, maker.Width))
	return err
}
