package commands

import (
	"errors"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/shell"
)

func (s *Session) put(call *shell.Call) shell.Result {
	return shell.Done(s.DB.Put(call.Arg(0), call.Arg(1)))
}

func (s *Session) delete(call *shell.Call) shell.Result {
	return shell.Done(s.DB.Delete(call.Arg(0)))
}

func (s *Session) get(call *shell.Call) shell.Result {
	return value(s.DB.Get(call.Arg(0)))
}

// value is the shell's answer to a read.
func value(v []byte, err error) shell.Result {
	switch {
	case errors.Is(err, engine.ErrNotFound):
		return shell.Result{Kind: shell.NotFound}
	case err != nil:
		return shell.Done(err)
	}
	return shell.Found(v)
}
