package main

// A workload is one row of the report.
type workload struct {
	name  string // for --workloads
	title string // for the report

	// run returns operations a second, unless the workload measures space.
	run func(t trial) (float64, error)

	readsFill     bool // It reads the database that the random fill has left.
	needsTxns     bool // It leaves out engines without transactions.
	survivesKill  bool // Its writes must survive a killed process.
	measuresSpace bool // Its figure is bytes on the disk for each byte of live data.
}

const randomFillName = "fill-random"

// allWorkloads is in the order in which they run, so the reads follow their fill.
var allWorkloads = []workload{
	{name: "fill-ordered", title: "Fill in order, unsynced", run: fillInOrder, survivesKill: true},
	{name: randomFillName, title: "Fill at random, unsynced", run: fillAtRandom, survivesKill: true},

	{name: "read-random", title: "Read at random", run: readWorkload(readAtRandom), readsFill: true},
	{name: "read-absent", title: "Read absent keys", run: readWorkload(readAbsent), readsFill: true},
	{name: "scan", title: "Scan, entries", run: readWorkload(scanAll), readsFill: true},
	{name: "seek", title: "Seek, then 10 Next", run: readWorkload(seekAtRandom), readsFill: true},

	{name: "synced-new-1", title: "Synced writes, new database, 1 writer", run: syncedWrites(1, leaveNew)},
	{name: "synced-new-8", title: "Synced writes, new database, 8 writers", run: syncedWrites(8, leaveNew)},
	{name: "synced-used-1", title: "Synced writes, used database, 1 writer", run: syncedWrites(1, warmUpWAL)},
	{name: "synced-used-8", title: "Synced writes, used database, 8 writers", run: syncedWrites(8, warmUpWAL)},

	{name: "queue", title: "Queue of ten, pops", run: queueOfTen},

	transfers("transfers-spread", "Transfers, 10,000 accounts", spreadBank, locking),
	transfers("transfers-spread", "Transfers, 10,000 accounts", spreadBank, optimistic),
	transfers("transfers-busy", "Transfers, 10 accounts", busyBank, locking),
	transfers("transfers-busy", "Transfers, 10 accounts", busyBank, optimistic),
	transfers("transfers-hot", "Transfers, 2 accounts, 1,000 clients", hotBank, locking),
	transfers("transfers-hot", "Transfers, 2 accounts, 1,000 clients", hotBank, optimistic),

	{name: "window", title: "Sliding window", run: slidingWindow, measuresSpace: true},
}
