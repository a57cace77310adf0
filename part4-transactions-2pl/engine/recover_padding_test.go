package engine_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
)

// A logShape says what is in a log, and what STATE says about it.
type logShape struct {
	records        int64
	tail           string
	recordsInState int64
}

func (s logShape) String() string {
	return fmt.Sprintf("(%d records, then %q; STATE knows of %d)", s.records, s.tail, s.recordsInState)
}

// createLog makes a log of some shape. It returns the log's name, and its size in STATE.
func (db *testDB) createLog(number uint64, shape logShape) (name string, syncedSize int64) {
	const payload = "\x01\x01a\x011"
	name = filename.Log(number)
	path := filepath.Join(dbDir, name)
	log, err := wal.Create(db.disk, path)
	require.NoError(db.t, err)
	for range shape.records {
		require.NoError(db.t, log.Append([]byte(payload)))
	}
	require.NoError(db.t, log.Close())
	db.editFile(path, func(data []byte) []byte { return append(data, shape.tail...) })
	return name, shape.recordsInState * int64(wal.HeaderSize+len(payload))
}

func TestOfThreeLogsOnlyThoseWithAKnownEndOrNoLaterBytesMayBeTorn(t *testing.T) {
	const zeros = "\x00\x00\x00"
	shapes := []logShape{{0, "", 0}, {1, "", 1}, {0, zeros, 0}, {1, zeros, 1}, {1, "xyz", 1}, {2, zeros, 1}, {1, zeros, 2}}
	db := newTestDB(t, manualWork)
	var names [3][]string
	var sizes [3][]int64
	for place := range 3 {
		for i, shape := range shapes {
			name, size := db.createLog(uint64(100*(place+1)+i), shape)
			names[place] = append(names[place], name)
			sizes[place] = append(sizes[place], size)
		}
	}

	// The three digits of a number, in base len(shapes), choose the three shapes.
	base := len(shapes)
	for number := range base * base * base {
		var chosen []logShape
		var logs, torn, damaged []string
		var syncedSizes []int64
		for place, i := range []int{number % base, number / base % base, number / base / base} {
			shape := shapes[i]
			chosen = append(chosen, shape)
			logs = append(logs, names[place][i])
			syncedSizes = append(syncedSizes, sizes[place][i])

			if shape.records > 0 || shape.tail != "" {
				damaged = append(damaged, torn...)
			}
			isKnownToEnd := shape.records > 0 && shape.records == shape.recordsInState
			if shape.records < shape.recordsInState {
				damaged = append(damaged, logs[place])
			} else if shape.tail != "" && !isKnownToEnd {
				torn = append(torn, logs[place])
			}
		}

		err := db.CheckLogsWithSizes(logs, syncedSizes)

		if damaged == nil {
			require.NoError(t, err, "checkLogs of %v", chosen)
			continue
		}
		require.ErrorIs(t, err, corrupt.Err, "checkLogs of %v", chosen)
		isNamed := func(name string) bool { return strings.Contains(err.Error(), name) }
		require.True(t, slices.ContainsFunc(damaged, isNamed), "checkLogs of %v must name one of %v, but says: %v", chosen, damaged, err)
	}
}
