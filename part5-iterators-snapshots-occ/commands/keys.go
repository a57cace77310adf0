package commands

import (
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
)

func (s *Session) put(call *shell.Call) shell.Result {
	return s.done(call, s.Store(call).Put(call.Arg(0), call.Arg(1)))
}

func (s *Session) delete(call *shell.Call) shell.Result {
	return s.done(call, s.Store(call).Delete(call.Arg(0)))
}

func (s *Session) get(call *shell.Call) shell.Result {
	v, err := s.Store(call).Get(call.Arg(0))
	return s.value(call, v, err)
}

func (s *Session) getForUpdate(call *shell.Call) shell.Result {
	if call.Label == "" {
		return needsLabel("GET key FOR UPDATE")
	}
	v, err := s.txn(call).GetForUpdate(call.Arg(0))
	return s.value(call, v, err)
}

// value is the shell's answer to a read.
func (s *Session) value(call *shell.Call, v []byte, err error) shell.Result {
	switch {
	case errors.Is(err, engine.ErrNotFound):
		return shell.Result{Kind: shell.NotFound}
	case err != nil:
		return s.done(call, err)
	}
	return shell.Found(v)
}
