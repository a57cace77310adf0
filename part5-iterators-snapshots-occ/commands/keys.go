package commands

import (
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
)

func init() {
	register(func(s *Session, machine *shell.Machine) {
		machine.Add(shell.Command{
			Syntax: "PUT key value",
			Help:   "set a key",
			Effect: shell.WritesKey,
			Run:    s.put,
		})
		machine.Add(shell.Command{
			Syntax: "GET key",
			Help:   "read a key",
			Effect: shell.ReadsKey,
			Run:    s.get,
		})
		machine.Add(shell.Command{
			Syntax: "DELETE key",
			Help:   "remove a key",
			Effect: shell.DeletesKey,
			Run:    s.delete,
		})
	})
}

func (s *Session) put(call *shell.Call) shell.Result {
	err := s.Store(call).Put(call.Arg(0), call.Arg(1))
	return s.done(call, err)
}

func (s *Session) delete(call *shell.Call) shell.Result {
	err := s.Store(call).Delete(call.Arg(0))
	return s.done(call, err)
}

func (s *Session) get(call *shell.Call) shell.Result {
	value, err := s.Store(call).Get(call.Arg(0))
	return s.answerToRead(call, value, err)
}

func (s *Session) answerToRead(call *shell.Call, value []byte, err error) shell.Result {
	switch {
	case errors.Is(err, engine.ErrNotFound):
		return shell.Result{Kind: shell.NotFound}
	case err != nil:
		return s.done(call, err)
	default:
		return shell.Found(value)
	}
}
