package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// A largeTxn is a transaction that makes the same access to each of many entries.
type largeTxn struct {
	kind   txnKind
	title  string
	access access
}

var largeTxns = []largeTxn{
	{kind: locking, title: "N reads and writes", access: readAndWriteEntry},
	{kind: locking, title: "N ranges and one write", access: scanEntry},
	{kind: optimistic, title: "N reads and writes", access: readAndWriteEntry},
	{kind: optimistic, title: "N ranges and one write", access: scanEntry},
}

// txnTimes is how long a transaction took, in milliseconds.
type txnTimes struct {
	total  float64
	commit float64 // the part of the total that went to Commit
}

// txnTimeTable shows how a transaction's time grows with its size.
func txnTimeTable(dir string) (string, error) {
	table := markdownHeader("One transaction, in milliseconds", "N = 10,000", "N = 30,000", "N = 100,000")
	for _, large := range largeTxns {
		row := []string{fmt.Sprintf("%s, %s: all (commit alone)", large.kind.title(), large.title)}
		for _, count := range []int{10_000, 30_000, 100_000} {
			times, err := large.medianTimes(dir, count)
			if err != nil {
				return "", err
			}
			row = append(row, fmt.Sprintf("%.0f (%.1f)", times.total, times.commit))
		}
		table += markdownRow(row...)
	}
	return table, nil
}

// medianTimes runs the transaction five times, each on a new database.
func (large largeTxn) medianTimes(dir string, count int) (txnTimes, error) {
	var totals, commits []float64
	for range 5 {
		db, err := openTerraceDB(dir, unsynced)
		if err != nil {
			return txnTimes{}, err
		}
		times, runErr := large.fillAndRun(db, count)
		closeErr := db.Close()
		removeErr := os.RemoveAll(dir)
		if err := errors.Join(runErr, closeErr, removeErr); err != nil {
			return txnTimes{}, err
		}

		totals = append(totals, times.total)
		commits = append(commits, times.commit)
	}
	return txnTimes{total: median(totals), commit: median(commits)}, nil
}

// fillAndRun puts count entries into tables, and times the transaction on them.
func (large largeTxn) fillAndRun(db *engine.DB, count int) (txnTimes, error) {
	fill := putInOrder(terraceStore{db})
	if err := fill(0, count); err != nil {
		return txnTimes{}, err
	}
	if err := db.Compact(); err != nil {
		return txnTimes{}, err
	}

	tx := begin(db, large.kind)
	defer tx.Rollback()

	// Somebody else writes meanwhile, so that there is something to validate against.
	if err := db.Put([]byte("elsewhere"), nil); err != nil {
		return txnTimes{}, err
	}

	start := time.Now()
	for place := range count {
		if err := large.access(tx, shuffled(place, count)); err != nil {
			return txnTimes{}, err
		}
	}
	if err := tx.Put([]byte("last"), nil); err != nil {
		return txnTimes{}, err
	}

	commitStart := time.Now()
	if err := tx.Commit(); err != nil {
		return txnTimes{}, err
	}
	return txnTimes{total: millisecondsSince(start), commit: millisecondsSince(commitStart)}, nil
}

func millisecondsSince(start time.Time) float64 {
	return time.Since(start).Seconds() * 1000
}
