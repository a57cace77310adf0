package vfs

import (
	"errors"
	"io"
)

// A closers closes several things in order, and goes on after an error.
type closers []io.Closer

var nothingToClose = closers{}

func (all closers) Close() error {
	var errs []error
	for _, closer := range all {
		errs = append(errs, closer.Close())
	}
	return errors.Join(errs...)
}
