package cli

import (
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell/args"
)

func (c Chapter) demo(argv []string, std Streams) error {
	rest, err := args.Parse(args.Flags(), argv, 1)
	if err != nil {
		return err
	}
	name := args.At(rest, 0)
	return demo.Show(std.Out, c.Part, c.Anomalies, name)
}
