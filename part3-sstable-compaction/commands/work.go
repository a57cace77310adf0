package commands

import "example.com/terrace/shared/shell"

// settle does all the work that the background goroutines would.
func (s *Session) settle() error {
	for {
		worked, err := s.DB.Step()
		if !worked {
			return nil // if the DB has failed, the command that it hit has said so
		}
		if err != nil {
			return err
		}
	}
}

func (s *Session) flush(*shell.Call) shell.Result { return shell.Done(s.DB.Flush()) }

func (s *Session) compact(call *shell.Call) shell.Result {
	before := s.DB.Stats()
	total := int64(0)
	for _, level := range before.Levels {
		total += level.Bytes
	}
	call.Progress(func() string {
		return "COMPACT: " + shell.Bytes(s.DB.Stats().TableBytes-before.TableBytes) + " written, from " + shell.Bytes(total) + " of tables"
	})
	return shell.Done(s.DB.Compact())
}
