package wal

import "example.com/terrace/shared/vfs"

// If a file has grown, a sync has to save two things: the new bytes, and the file
// system's own note of the new length and blocks. That is two waits for the disk.
// So we fill the log with zeros ahead of its end, and write records over them:
//
//	| record | record | 0 0 0 0 0 0 0 0 0 0 0 0 |
//	                  ▲ the next record goes here
//
// Now only one sync in hundreds finds that the file has grown. All the rest wait for the
// disk once, instead of twice. This is an optimisation; see BenchmarkSync.
//
// The file's write position stays at the end of the records; see vfs.Preallocator.
//
// Replay needs no change. Zeros are not a record, so it takes them for a torn tail.

const (
	// paddingSize is how many zeros are added at a time.
	paddingSize = 64 << 10

	// A sync of largeSync bytes or more would use up the zeros almost at once. For
	// such syncs, padding would only double the bytes that go to the disk.
	largeSync = paddingSize / 4
)

// padding describes the zeros after a log's last record.
type padding struct {
	end    int64 // the offset at which they end
	failed bool  // whether adding zeros has failed for this log
}

// Preallocate adds zeros after the last record, if there are none left. It adds
// at most limit bytes. Call it just before Sync, which then saves the zeros too.
//
// It returns no error, because the log is just as safe without the zeros.
func (w *Writer) Preallocate(limit int64) {
	file, canPreallocate := w.file.(vfs.Preallocator)
	if !canPreallocate || w.padding.failed {
		return
	}
	hasZerosLeft := w.Size() < w.padding.end
	unsyncedBytes := w.Size() - w.synced
	if hasZerosLeft || unsyncedBytes >= largeSync {
		return
	}

	w.padding.end = w.Size() + min(paddingSize, limit)
	if err := file.Preallocate(w.padding.end); err != nil {
		// The disk is probably almost full. We give back any zeros that did fit, so
		// that the last of the space goes to real data.
		w.padding.failed = true
		w.Trim()
	}
}

// Trim cuts off the zeros after the last record, to give their space back.
//
// It returns no error and needs no sync, because zeros that stay do no harm.
func (w *Writer) Trim() {
	file, canPreallocate := w.file.(vfs.Preallocator)
	if canPreallocate && w.padding.end > w.Size() {
		_ = file.Trim()
		w.padding.end = w.Size()
	}
}
