// Package args parses the command lines of the course's programs, so that
// they all take flags in any position and answer mistakes alike.
package args

import (
	"errors"
	"flag"
	"fmt"
	"io"
)

type usageError struct{ error }

// Mistake marks err as a mistake on the command line.
func Mistake(err error) error {
	return usageError{err}
}

// Flags returns an empty, silent flag set.
func Flags() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// Parse parses flags, and returns the other arguments. Those named in needed
// must be there, and at most optional more may follow.
func Parse(flags *flag.FlagSet, args []string, optional int, needed ...string) ([]string, error) {
	rest, err := parseFlags(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		return nil, err
	}
	if err != nil {
		return nil, Mistake(err)
	}

	if len(rest) < len(needed) {
		return nil, Mistake(fmt.Errorf("%s is missing", needed[len(rest)]))
	}
	most := len(needed) + optional
	if len(rest) > most {
		return nil, Mistake(fmt.Errorf("%q is an argument too many", rest[most]))
	}
	return rest, nil
}

// parseFlags finds flags in any position. Package flag stops at the first
// argument that is no flag, so we set that one aside and start again.
func parseFlags(flags *flag.FlagSet, args []string) ([]string, error) {
	var rest []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest = append(rest, flags.Arg(0))
		args = flags.Args()[1:]
	}
}

// At returns argument i, or "" if it was left out.
func At(args []string, i int) string {
	if i >= len(args) {
		return ""
	}
	return args[i]
}

// Status reports how a program ended and returns its exit status: 1 if what
// it was asked to do failed, 2 if it did not understand.
func Status(err error, usage string, stdout, stderr io.Writer) int {
	_, mistake := errors.AsType[usageError](err)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, usage)
		return 0
	case mistake:
		fmt.Fprintf(stderr, "%v; --help shows the usage\n", err)
		return 2
	case err != nil:
		fmt.Fprintln(stderr, err)
		return 1
	default:
		return 0
	}
}
