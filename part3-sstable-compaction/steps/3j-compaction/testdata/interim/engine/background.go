package engine

// waitForJobs returns when no job is running. The DB must be marked as closed
// already, so that no new job starts.
func (b *background) waitForJobs() {
	// A caller of Flush or Compact runs a job on its own goroutine. We wait for
	// such a job by taking its mutex.
	b.flushMu.Lock()
	defer b.flushMu.Unlock()
	b.compactMu.Lock()
	defer b.compactMu.Unlock()
}
