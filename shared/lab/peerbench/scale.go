package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// scaleTables shows how Terrace behaves with ten times the data, and with ten
// times the transaction.
func scaleTables(opts options, dir string) (string, error) {
	fills, err := largeFillTable(opts, filepath.Join(dir, "fill"))
	if err != nil {
		return "", err
	}
	times, err := txnTimeTable(filepath.Join(dir, "txn"))
	if err != nil {
		return "", err
	}
	memory, err := txnMemoryTable(filepath.Join(dir, "memory"))
	if err != nil {
		return "", err
	}
	return fills + "\n" + times + "\n" + memory, nil
}

const largeFillName = "large"

// A largeFillResult is what it took to fill a database and read it.
type largeFillResult struct {
	Rate      float64 // puts a second
	PeakMiB   float64 // the process's largest resident size
	OpenFiles int
	Space     float64 // bytes on the disk for each byte of keys and values
}

func largeFillTable(opts options, dir string) (string, error) {
	table := markdownHeader(
		"Keys",
		"Fill at random, thousands a second",
		"Peak memory",
		"Open files",
		"Disk use ÷ keys and values",
	)

	for _, keys := range []int{opts.keys, 10 * opts.keys} {
		t := trial{name: largeFillName, engine: terrace, dir: dir, keys: keys, profileDir: opts.profile}
		result, err := runInChild[largeFillResult](t)
		if err != nil {
			return "", err
		}
		if err := os.RemoveAll(dir); err != nil {
			return "", err
		}

		table += markdownRow(
			strconv.Itoa(keys),
			inThousands(result.Rate),
			fmt.Sprintf("%.0f MiB", result.PeakMiB),
			strconv.Itoa(result.OpenFiles),
			fmt.Sprintf("%.2f", result.Space),
		)
	}
	return table, nil
}

// largeFill fills a database at random, and runs all the read tests on it.
func largeFill(t trial) (result largeFillResult, err error) {
	s, err := t.engine.open(t.dir, unsynced)
	if err != nil {
		return largeFillResult{}, err
	}
	defer func() {
		err = errors.Join(err, s.Close())
	}()

	rate, err := t.rate(t.keys, 1, putShuffled(s, t.keys))
	if err != nil {
		return largeFillResult{}, err
	}
	if err := settle(t.dir); err != nil {
		return largeFillResult{}, err
	}

	t.profileDir = "" // The reads must not overwrite the fill's profile.
	for _, test := range []readTest{readAtRandom, readAbsent, scanAll, seekAtRandom} {
		if _, err := test(t, s); err != nil {
			return largeFillResult{}, err
		}
	}

	result, err = resourcesInUse(t)
	result.Rate = rate
	return result, err
}

// resourcesInUse measures all of a result but its rate. It reads /proc, so it needs Linux.
func resourcesInUse(t trial) (largeFillResult, error) {
	peakMiB, err := peakMemoryMiB()
	if err != nil {
		return largeFillResult{}, err
	}
	openFiles, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return largeFillResult{}, err
	}
	diskBytes, err := diskUse(t.dir)
	if err != nil {
		return largeFillResult{}, err
	}

	liveBytes := t.keys * (keySize + valueSize)
	space := float64(diskBytes) / float64(liveBytes)
	return largeFillResult{PeakMiB: peakMiB, OpenFiles: len(openFiles), Space: space}, nil
}

// peakMemoryMiB reads a line such as "VmHWM:  181248 kB" from the process's status.
func peakMemoryMiB() (float64, error) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0, err
	}

	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		return 0, fmt.Errorf("reading VmHWM in /proc/self/status: %w", err)
	}
	return kibibytes / 1024, nil
}
