package cli

import (
	"math/rand/v2"

	"example.com/terrace/shared/lab/quiz"
	"example.com/terrace/shared/shell/args"
)

func (c Chapter) measure(argv []string, std Streams) error {
	flags := args.Flags()
	exact := flags.Bool("exact", false, "")
	if _, err := args.Parse(flags, argv, 0); err != nil {
		return err
	}
	return c.Measure.Run(std.Out, !*exact)
}

func (c Chapter) quiz(argv []string, std Streams) error {
	flags := args.Flags()
	seed := flags.Uint64("seed", rand.Uint64N(10_000), "")
	answers := flags.Bool("answers", false, "")
	if _, err := args.Parse(flags, argv, 0); err != nil {
		return err
	}
	return quiz.Maker{Part: c.Part, Open: c.Open, Lab: c.Lab}.Write(std.Out, *seed, *answers)
}
