package main

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/dgraph-io/badger/v4"
)

// The pause before a retry is random, up to a limit that doubles with each conflict.
const (
	firstBackoff = 500 * time.Microsecond
	maxBackoff   = 100 * time.Millisecond
)

// retryConflicts repeats an attempt until it ends in something other than a conflict.
//
// It uses exponential backoff with jitter, as a careful user of Badger would. If a
// thousand clients on two keys all retried at once, nearly every attempt would
// fail, and the benchmark would measure this loop instead of Badger.
func retryConflicts(attempt func() error, sleep func(time.Duration)) error {
	backoff := firstBackoff
	for {
		err := attempt()
		if !errors.Is(err, badger.ErrConflict) {
			return err
		}
		sleep(rand.N(backoff))
		backoff = min(2*backoff, maxBackoff)
	}
}
