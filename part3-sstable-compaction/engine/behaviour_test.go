package engine_test

import (
	"testing"

	"go.uber.org/goleak"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/testkit/enginetest"
)

// TestMain fails the run if a test leaves a goroutine behind.
func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

// engineWith describes this chapter's engine to package enginetest, which holds
// the tests that every chapter must pass.
func engineWith(base engine.Options) enginetest.Engine {
	return enginetest.Engine{
		Open: func(dir string, wanted enginetest.Options) (enginetest.DB, error) {
			opts := base
			opts.FS = wanted.FS
			opts.NoSync = wanted.NoSync
			opts.ReadOnly = wanted.ReadOnly
			return engine.Open(dir, &opts)
		},
		ErrNotFound:   engine.ErrNotFound,
		ErrClosed:     engine.ErrClosed,
		ErrCorrupt:    engine.ErrCorrupt,
		ErrInUse:      engine.ErrInUse,
		ErrNoDatabase: engine.ErrNoDatabase,
		ErrReadOnly:   engine.ErrReadOnly,
		ErrEmptyKey:   engine.ErrEmptyKey,
		ErrTooLarge:   engine.ErrTooLarge,
	}
}

func TestGetReturnsWhatWasLastWritten(t *testing.T) {
	enginetest.Basics(t, engineWith(engine.Options{}))
}

func TestAClosedDBRefusesAllUse(t *testing.T) {
	enginetest.Closing(t, engineWith(engine.Options{}))
}

func TestACrashLosesNoDurableWrite(t *testing.T) {
	enginetest.Durability(t, engineWith(engine.Options{}))
}

func TestOpenDropsATornTail(t *testing.T) {
	enginetest.TornTails(t, engineWith(engine.Options{}))
}

func TestOpenReportsDamageToSyncedRecords(t *testing.T) {
	enginetest.Corruption(t, engineWith(engine.Options{}))
}

func TestADiskErrorLosesNoAcknowledgedWrite(t *testing.T) {
	enginetest.DiskErrors(t, engineWith(engine.Options{}))
}

func TestOpenReportsDamageToTheLastRecord(t *testing.T) {
	enginetest.CorruptionAtTheEnd(t, engineWith(engine.Options{}))
}

func TestOpenMayBeInterruptedAtAnyStep(t *testing.T) {
	enginetest.InterruptedOpens(t, engineWith(engine.Options{}))
}

func TestOpenTakesOnlyADirectoryThatIsFree(t *testing.T) {
	enginetest.Directories(t, engineWith(engine.Options{}))
}

func TestAReadOnlyDBChangesNothing(t *testing.T) {
	enginetest.ReadOnly(t, engineWith(engine.Options{}))
}

func TestAgreesWithAMap(t *testing.T) {
	enginetest.Model(t, engineWith(engine.Options{}))
}

func TestAKilledProcessLosesNothing(t *testing.T) {
	enginetest.Killed(t, engineWith(engine.Options{}))
}

func TestTheLargestKeyAndValueFit(t *testing.T) {
	enginetest.Largest(t, engineWith(engine.Options{}))
}

func TestADBStaysInTheDirectoryThatItOpened(t *testing.T) {
	enginetest.StaysPut(t, engineWith(engine.Options{}))
}
