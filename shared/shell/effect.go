package shell

// Effect is what a command does. The runner and the isolation lab go by this,
// and not by the command's name. For example, after a conflict the runner skips
// a client's commands up to one that ends the transaction, whatever it is called.
type Effect int

// The effects are in the order in which HELP lists their commands.
const (
	// Other is a step of the label's transaction that is none of the below.
	// The commands that a demo adds, such as STALL, have this effect.
	Other Effect = iota

	// These act on data, in the label's transaction if there is a label.

	WritesKey  // The arguments are the key and the value.
	ReadsKey   // The argument is the key.
	DeletesKey // The argument is the key.
	ReadsRange // The arguments, if any, are the lower and the upper bound.
	WritesMany // The command makes up its own keys and values.

	// These begin or end a transaction. A snapshot counts as a transaction
	// that only reads.

	Begins
	Commits
	RollsBack
	TakesSnapshot
	ReleasesSnapshot

	// These look at the store or tidy it.

	Maintains // The command moves data about, and no read can tell.
	Reports   // The command shows counters or locks, but no values.
	Explains  // The command does a read, and shows the stored entries on its way.
	Inspects  // The command shows what is stored.

	// These belong to the runner's own commands.

	Requires // The command rolls the transaction back unless a condition holds.
	Retries  // The command runs an aborted transaction again.
	Restarts // The command reopens the store, which ends every transaction.
	Helps
	Exits
)

// Reads reports whether the command reads a key or a range.
func (e Effect) Reads() bool {
	return e == ReadsKey || e == ReadsRange
}

// Writes reports whether the command changes what a read would find.
func (e Effect) Writes() bool {
	return e == WritesKey || e == DeletesKey || e == WritesMany
}

// BeginsTransaction reports whether the command opens a transaction or a snapshot.
func (e Effect) BeginsTransaction() bool {
	return e == Begins || e == TakesSnapshot
}

// EndsTransaction reports whether the command closes a transaction or a snapshot.
func (e Effect) EndsTransaction() bool {
	return e == Commits || e == RollsBack || e == ReleasesSnapshot
}

// outsideTransactions reports whether the command is no part of a transaction,
// even if it has a label. It is never skipped, and RETRY does not repeat it.
func (e Effect) outsideTransactions() bool {
	return e == Maintains || e == Reports || e == Inspects
}

// belongsToNoClient reports whether the command acts on the shell as a whole.
// It runs at once, even if its label is waiting or the store failed to open.
func (e Effect) belongsToNoClient() bool {
	return e == Restarts || e == Helps || e == Exits
}
