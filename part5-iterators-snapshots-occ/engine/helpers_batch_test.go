package engine_test

import (
	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// write applies a batch, and fails the test if it cannot.
func (db *testDB) write(batch *engine.Batch) {
	db.t.Helper()
	require.NoError(db.t, db.Write(batch, engine.WriteOptions{}), "Write")
}

// batchOfPuts returns a batch that gives each of the keys the same value.
func batchOfPuts(value string, keys ...string) *engine.Batch {
	var batch engine.Batch
	for _, key := range keys {
		batch.Put([]byte(key), []byte(value))
	}
	return &batch
}

// loggedPayloads returns the payload of each record in the newest WAL.
func (db *testDB) loggedPayloads() []string {
	db.t.Helper()
	var payloads []string
	_, err := db.InspectLog(func(r engine.LogRecord) {
		payloads = append(payloads, string(r.Payload))
	})
	require.NoError(db.t, err, "InspectLog")
	return payloads
}
