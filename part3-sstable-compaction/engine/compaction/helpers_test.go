package compaction_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/compaction"
	"example.com/terrace/part3-sstable-compaction/engine/table"
	"example.com/terrace/part3-sstable-compaction/engine/version"
)

// tableSize is the size of a full table. So L1 is full with four tables, and L2 with forty.
const tableSize = 100

var policy = compaction.Policy{TableSize: tableSize}

// noReaders says that reads have lost no time.
var noReaders = compaction.ReaderStats{}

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

// sizedTable is like tableOf, for a table of any size.
func sizedTable(smallest, largest string, size int64) *table.Meta {
	meta := tableOf(smallest, largest)
	meta.Size = size
	return meta
}

// describe lists the tables of a Version by their keys, as in "L0 c-j; L1 a-d e-k".
func describe(v *version.Version) string {
	var levels []string
	for level, tables := range v.Levels {
		if len(tables) == 0 {
			continue
		}
		text := fmt.Sprint("L", level)
		for _, meta := range tables {
			text += fmt.Sprintf(" %s-%s", meta.Smallest, meta.Largest)
		}
		levels = append(levels, text)
	}
	return strings.Join(levels, "; ")
}

// requireJob checks the inputs and the output level of a job that was picked from v. It
// also checks that the job's Below is all that lies deeper than the output.
func requireJob(t *testing.T, v *version.Version, job *compaction.Job, inputs string, output int) {
	t.Helper()
	require.NotNil(t, job, "there must be a job for %q", describe(v))
	require.Equal(t, inputs, describe(&job.Inputs), "the job for %q has the wrong Inputs", describe(v))
	require.Equal(t, output, job.Output, "the job for %q has the wrong Output", describe(v))
	require.NotNil(t, job.Below, "Below must not be nil, even if no table lies below")
	require.Equal(t, describe(v.Below(output)), describe(job.Below),
		"Below must have just those levels of %q that are deeper than L%d", describe(v), output)
	require.Equal(t, v.HasLargeEntries, job.Below.HasLargeEntries, "Below must keep the Version's HasLargeEntries")
}
