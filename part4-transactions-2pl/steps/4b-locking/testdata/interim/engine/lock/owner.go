package lock

// Owner is somebody who takes locks. Only one goroutine at a time may act for it.
type Owner struct {
	Party

	// The manager's mutex guards the fields below.
	lockAcquiredKeys []string // the keys that it has locked
}
