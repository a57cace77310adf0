package demo

import "example.com/terrace/shared/shell"

// Store is the least that an exhibit has to be, if it does not use the engine.
type Store interface {
	Get(key string) (value string, found bool, err error)
	Put(key, value string) error
}

// Machine gives a Store the shell's GET and PUT.
func Machine(store Store) *shell.Machine {
	get := func(call *shell.Call) shell.Result {
		value, found, err := store.Get(call.Args[0])
		switch {
		case err != nil:
			return shell.Done(err)
		case !found:
			return shell.Result{Kind: shell.NotFound}
		default:
			return shell.Found([]byte(value))
		}
	}
	put := func(call *shell.Call) shell.Result {
		err := store.Put(call.Args[0], call.Args[1])
		return shell.Done(err)
	}

	return MachineOf(
		shell.Command{Syntax: "GET key", Effect: shell.ReadsKey, Run: get},
		shell.Command{Syntax: "PUT key value", Effect: shell.WritesKey, Run: put},
	)
}

// MachineOf returns a machine with just these commands. It has nothing to
// close, because a demo's simulated disk is thrown away.
func MachineOf(commands ...shell.Command) *shell.Machine {
	return &shell.Machine{
		Commands: commands,
		Close:    func() error { return nil },
	}
}

// Action is a command that has no arguments, and answers ok unless do fails.
func Action(syntax string, do func() error) shell.Command {
	run := func(*shell.Call) shell.Result {
		return shell.Done(do())
	}
	return shell.Command{Syntax: syntax, Run: run}
}
