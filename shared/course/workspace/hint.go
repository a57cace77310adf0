package workspace

import "example.com/terrace/shared/course/workspace/journal"

// NextHint returns the first hint that the learner has not seen, with its number.
// After the last, it starts again from the first.
func (w *Workspace) NextHint() (number int, hint string, err error) {
	hints := w.Step().Hints
	err = w.journal().WithLock(func() error {
		p, err := w.readProgress()
		if err != nil {
			return err
		}
		number = p.Hints%len(hints) + 1
		p.Hints = number

		text, err := p.encode()
		if err != nil {
			return err
		}
		return journal.ReplaceFile(w.path(progressName), text)
	})
	if err != nil {
		return 0, "", err
	}
	return number, hints[number-1], nil
}
