package engine_test

import (
	"testing"

	"go.uber.org/goleak"

	"example.com/terrace/part2-memtable/engine"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// configured is this chapter's engine, as the shared suite wants it.
func configured(opts engine.Options) enginetest.Engine {
	return enginetest.Engine{
		Open: func(dir string, wanted enginetest.Options) (enginetest.DB, error) {
			opts := opts
			opts.FS = wanted.FS
			opts.NoSync = wanted.NoSync
			opts.ReadOnly = wanted.ReadOnly
			return engine.Open(dir, &opts)
		},
		ErrNotFound: engine.ErrNotFound,
		ErrClosed:   engine.ErrClosed,
		ErrCorrupt:  engine.ErrCorrupt,
		ErrInUse:    engine.ErrInUse,
		ErrReadOnly: engine.ErrReadOnly,
		ErrEmptyKey: engine.ErrEmptyKey,
		ErrTooLarge: engine.ErrTooLarge,
	}
}

func TestBehavesLikeEveryChapter(t *testing.T) { enginetest.Run(t, configured(engine.Options{})) }

func TestAgreesWithAMap(t *testing.T) { enginetest.Model(t, configured(engine.Options{})) }

func TestAKilledProcessLosesNothing(t *testing.T) { enginetest.Killed(t, configured(engine.Options{})) }

func TestTheLargestKeyAndValueFit(t *testing.T) { enginetest.Largest(t, configured(engine.Options{})) }

func TestADBStaysInTheDirectoryThatItOpened(t *testing.T) {
	enginetest.StaysPut(t, configured(engine.Options{}))
}
