// Package shell runs the lines of a script against an engine, one at a time
// and in the same order on every run, even when some of them have to wait.
//
// A chapter describes its engine as a Machine: a list of commands. The Runner
// adds what all chapters share: clients that block and resume, expectations,
// arithmetic, and a disk that can crash.
package shell

import (
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// An Opener opens a store and returns the commands for it. It is called again
// after each crash.
type Opener func(Env) (*Machine, error)

// Env is what the Runner lends to a Machine.
type Env struct {
	FS  vfs.FS
	Dir string
	Sim *simdisk.Disk // the same as FS if the disk is simulated, else nil

	ReadOnly bool // nothing may be written to Dir

	// Wait suspends the running command, and lets the script go on, until
	// over is closed. A command must not block in any other way. Wait returns
	// false if the run ends first.
	Wait func(over <-chan struct{}, why string) bool
}

// Machine is an open store, as the shell sees it.
type Machine struct {
	Commands []Command
	Close    func() error

	// Settle, if set, runs after each line and finishes any background work.
	Settle func() error
	// Ending, if set, names the command that would let go of what a label
	// holds, such as ROLLBACK. It is empty if the label holds nothing.
	Ending func(label string) string
}

// Command is one form of one command.
type Command struct {
	// Syntax has keywords in upper case and arguments in lower case, with
	// brackets around optional ones: "GET key FOR UPDATE", "SCAN [from [to]]".
	Syntax string
	Help   string
	Run    func(*Call) Result
}

// Call is one use of a Command.
type Call struct {
	Label string // empty for a client of its own
	Args  []string

	// Progress has the shell show status() now and then, from another
	// goroutine, for as long as the command runs.
	Progress func(status func() string)
}

// Arg returns argument i as bytes, or nil if it was left out.
func (c *Call) Arg(i int) []byte {
	if i >= len(c.Args) {
		return nil
	}
	return []byte(c.Args[i])
}
