package demo

import "example.com/terrace/shared/shell"

// Store is the least that a stand-alone exhibit has to be.
type Store interface {
	Get(key string) (value string, found bool, err error)
	Put(key, value string) error
}

// Machine gives a Store the shell's GET and PUT, and any further commands.
func Machine(store Store, more ...shell.Command) *shell.Machine {
	get := func(call *shell.Call) shell.Result {
		value, found, err := store.Get(call.Args[0])
		switch {
		case err != nil:
			return shell.Done(err)
		case !found:
			return shell.Result{Kind: shell.NotFound}
		}
		return shell.Found([]byte(value))
	}
	put := func(call *shell.Call) shell.Result { return shell.Done(store.Put(call.Args[0], call.Args[1])) }
	return &shell.Machine{
		Commands: append(more, shell.Command{Syntax: "GET key", Run: get}, shell.Command{Syntax: "PUT key value", Run: put}),
		Close:    func() error { return nil }, // its simulated disk is thrown away
	}
}

// Action is a command with no arguments and no answer but ok.
func Action(syntax string, do func() error) shell.Command {
	return shell.Command{Syntax: syntax, Run: func(*shell.Call) shell.Result { return shell.Done(do()) }}
}
