package compaction_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/compaction"
	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// tableSize is the size of a full table. So L1 is full with four tables, and L2 with forty.
const tableSize = 100

var (
	policy    = compaction.Policy{TableSize: tableSize}
	noReaders = compaction.ReaderStats{}
)

// tableOf describes a full table whose keys run from smallest to largest.
func tableOf(smallest, largest string) *table.Meta {
	return &table.Meta{Size: tableSize, Smallest: []byte(smallest), Largest: []byte(largest)}
}

// overlappingTables returns tables that all run from "a" to "z", as those of L0 may.
func overlappingTables(count int) version.Level {
	var tables version.Level
	for range count {
		tables = append(tables, tableOf("a", "z"))
	}
	return tables
}

// separateTables returns tables with one key each: "a", "b", "c" and so on.
func separateTables(count int) version.Level {
	var tables version.Level
	for i := range count {
		key := string(rune('a' + i))
		tables = append(tables, tableOf(key, key))
	}
	return tables
}

// nextJob returns the most urgent job, and fails the test if none is due.
func nextJob(t *testing.T, v *version.Version) *compaction.Job {
	t.Helper()
	job := policy.Next(v, noReaders)
	require.NotNil(t, job, "a compaction must be due")
	return job
}
