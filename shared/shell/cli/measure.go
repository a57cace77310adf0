package cli

import "example.com/terrace/shared/shell/args"

func (c Chapter) measure(argv []string, std Streams) error {
	flags := args.Flags()
	exact := flags.Bool("exact", false, "")
	if _, err := args.Parse(flags, argv, 0); err != nil {
		return err
	}
	return c.Measure.Run(std.Out, !*exact)
}
