package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// large fills Terrace at random, and returns what that took. It reads /proc,
// so it needs Linux.
func large(_, dir string, count int) (rates, error) {
	r := rates{}
	s, err := openTerrace(dir, false)
	if err != nil {
		return nil, err
	}
	err = errors.Join(r.measure(fillRandom, count, 1, fill(s, func(i int) int { return shuffled(i, count) })), settle(dir), reads(rates{}, s, count))
	files, listErr := os.ReadDir("/proc/self/fd")
	status, statusErr := os.ReadFile("/proc/self/status")
	size, sizeErr := diskUse(dir)
	if err := errors.Join(err, listErr, statusErr, sizeErr, s.Close()); err != nil {
		return nil, err
	}
	peak, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)[1]), 64)
	r["MiB"] = peak / 1024
	r["files"] = float64(len(files))
	r["space"] = float64(size) / float64(count*(keySize+valueSize))
	return r, err
}

// scaleTables shows how Terrace behaves with ten times the data, and with ten
// times the transaction.
func scaleTables(dir string, count int) (string, error) {
	var b strings.Builder
	b.WriteString("| Keys | Fill at random, thousands a second | Peak memory | Open files | Disk use ÷ keys and values |\n|--:|--:|--:|--:|--:|\n")
	for _, n := range []int{count, 10 * count} {
		r, err := inChild("large", terraceName, dir, n)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&b, "| %d | %s | %.0f MiB | %.0f | %.2f |\n", n, figure(r[fillRandom]/1000), r["MiB"], r["files"], r["space"])
	}

	b.WriteString("\n| One transaction, in milliseconds | N = 10,000 | N = 30,000 | N = 100,000 |\n|---|--:|--:|--:|\n")
	for _, optimistic := range []bool{false, true} {
		for _, scans := range []bool{false, true} {
			fmt.Fprintf(&b, "| %s, %s: all (commit alone) |", map[bool]string{false: "Locking", true: "Optimistic"}[optimistic],
				map[bool]string{false: "N reads and writes", true: "N ranges and one write"}[scans])
			for _, n := range []int{10_000, 30_000, 100_000} {
				var totals, commits []time.Duration
				for range 5 {
					total, commit, err := bigTransaction(filepath.Join(dir, "txn"), n, optimistic, scans)
					if err != nil {
						return "", err
					}
					totals = append(totals, total)
					commits = append(commits, commit)
				}
				slices.Sort(totals)
				slices.Sort(commits)
				fmt.Fprintf(&b, " %.0f (%.1f) |", totals[2].Seconds()*1000, commits[2].Seconds()*1000)
			}
			b.WriteString("\n")
		}
	}
	memory, err := memoryTable(filepath.Join(dir, "memory"))
	return b.String() + "\n" + memory, err
}

func bigTransaction(dir string, n int, optimistic, scans bool) (total, commit time.Duration, err error) {
	db, err := engine.Open(dir, terraceOptions(false))
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, db.Close(), os.RemoveAll(dir)) }()
	if err := errors.Join(fill(terraceStore{db}, func(i int) int { return i })(0, n), db.Compact()); err != nil {
		return 0, 0, err
	}
	var t interface {
		txn
		NewIterator(lower, upper []byte) *engine.DBIter
		Commit() error
	} = db.Begin()
	if optimistic {
		t = db.BeginOptimistic()
	}
	// Somebody else writes meanwhile, so that there is something to validate against.
	var lower, upper [keySize]byte
	err = db.Put([]byte("elsewhere"), nil)
	start := time.Now()
	for i := 0; i < n && err == nil; i++ {
		k := 2 * shuffled(i, n)
		if scans {
			it := t.NewIterator(keyOf(&lower, k), keyOf(&upper, k+1))
			it.First()
			err = it.Close()
		} else if _, err = t.Get(keyOf(&lower, k)); err == nil {
			err = t.Put(lower[:], valueOf(k))
		}
	}
	err = errors.Join(err, t.Put([]byte("last"), nil))
	committing := time.Now()
	err = errors.Join(err, t.Commit())
	return time.Since(start), time.Since(committing), err
}
