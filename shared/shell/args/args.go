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
func Mistake(err error) error { return usageError{err} }

// Flags returns an empty, silent flag set.
func Flags() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// Parse parses flags, and returns the other arguments. Those named in needed
// must be there, and at most optional more may follow.
func Parse(flags *flag.FlagSet, args []string, optional int, needed ...string) (rest []string, err error) {
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, Mistake(err)
		}
		if flags.NArg() == 0 {
			break
		}
		rest = append(rest, flags.Arg(0))
		args = flags.Args()[1:]
	}
	if len(rest) < len(needed) {
		return nil, Mistake(fmt.Errorf("%s is missing", needed[len(rest)]))
	}
	if len(rest)-len(needed) > optional {
		return nil, Mistake(fmt.Errorf("%q is an argument too many", rest[len(needed)+optional]))
	}
	return rest, nil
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
	case mistake:
		fmt.Fprintf(stderr, "%v; --help shows the usage\n", err)
		return 2
	case err != nil:
		fmt.Fprintln(stderr, err)
		return 1
	}
	return 0
}
