package limit

import (
	"os"
	"time"
)

// stillShare is the share of one processor below which a program stands still. It is
// more than 0, since a program that waits for ever may do so in a loop with a sleep.
const stillShare = 0.05

// A meter judges a program by readings of its usage.
type meter struct {
	limits Limits
	last   usage
	lastAt time.Time

	// When the program was last seen to make progress, it had used this much processor
	// time. We have watched it stand still for this long since.
	usedThen time.Duration
	stillFor time.Duration
}

// add takes a reading. It returns the reason to stop the program, or nil.
func (m *meter) add(used usage, now time.Time) error {
	// A long gap between readings means that we were paused too, as by Ctrl-Z.
	m.stillFor += min(now.Sub(m.lastAt), time.Second)
	m.last = used
	m.lastAt = now

	progress := used.processor - m.usedThen
	if progress.Seconds() >= stillShare*m.limits.Time.Seconds() {
		m.usedThen = used.processor
		m.stillFor = 0
	}

	switch {
	case used.memory > m.limits.Memory:
		return ErrMemory
	case used.processor > m.limits.Time:
		return ErrLoops
	case m.stillFor > m.limits.Time:
		return ErrStuck
	default:
		return nil
	}
}

// isOverloaded reports whether even a program that works all the time could seem to
// stand still. To find out, we work for a second, and see what share we were given.
func isOverloaded() bool {
	before, errBefore := usageOf(os.Getpid())
	start := time.Now()
	for time.Since(start) < time.Second {
		continue
	}
	after, errAfter := usageOf(os.Getpid())
	if errBefore != nil || errAfter != nil {
		return true // Where usage cannot be read, every program seems to stand still.
	}

	share := (after.processor - before.processor).Seconds() / time.Since(start).Seconds()
	return share < 2*stillShare
}
