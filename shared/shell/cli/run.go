package cli

import (
	"fmt"

	"example.com/terrace/shared/shell/args"
)

// run gives the verdict on a script under each protocol, or draws it under one.
func (c Chapter) run(argv []string, std Streams) error {
	if !c.hasLab() {
		return errNoLab("run")
	}
	flags := args.Flags()
	protocolName := flags.String("protocol", "", "")
	rest, err := args.Parse(flags, argv, 0, "the script")
	if err != nil {
		return err
	}
	protocols, err := c.protocols(*protocolName)
	if err != nil {
		return err
	}

	schedule, err := readSchedule(rest[0], std)
	if err != nil {
		return err
	}
	if _, err := c.split(schedule, std.Out); err != nil {
		return err
	}

	for _, protocol := range protocols {
		outcome, err := c.Lab.Run(protocol, schedule)
		if err != nil {
			return err
		}
		if *protocolName != "" {
			drawOutcome(std.Out, protocol, outcome)
			return nil
		}
		fmt.Fprintf(std.Out, "%-19s %v\n", protocol.Name, outcome.Verdict)
	}
	fmt.Fprintln(std.Out, "Add --protocol NAME to see one as a timeline.")
	return nil
}
