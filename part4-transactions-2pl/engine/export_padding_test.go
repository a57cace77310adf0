package engine

// CheckLogsWithSizes calls checkLogs for the named logs, which have the sizes in STATE at
// the same index. It exists only for the tests.
func (db *DB) CheckLogsWithSizes(names []string, syncedSizes []int64) error {
	var logs []liveLog
	for i, name := range names {
		logs = append(logs, liveLog{name: name, syncedSize: syncedSizes[i]})
	}
	return db.dir.checkLogs(logs)
}
