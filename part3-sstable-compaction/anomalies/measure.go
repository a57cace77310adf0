package anomalies

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/lab/measure"
	"example.com/terrace/shared/simdisk"
)

// Measure shows what compaction and Bloom filters buy, and what they cost.
var Measure = measure.Plan{Counted: countAmplification}

func countAmplification() (measure.Table, error) {
	table := measure.Table{
		Title: "60,000 random writes to 10,000 keys, then 5,000 reads",
		Columns: []string{
			"compaction", "filters", "tables",
			"blocks for each read", "bytes written for each given", "space for each live byte",
		},
	}
	for _, compacts := range []bool{false, true} {
		db, err := engine.Open("db", &engine.Options{FS: simdisk.New(), ManualWork: true, TableSize: 32 << 10})
		if err != nil {
			return measure.Table{}, err
		}
		w := workload{db: db, compacts: compacts, random: rand.New(rand.NewPCG(3, 3))}
		err = w.addRowsTo(&table)
		if err := errors.Join(err, db.Close()); err != nil {
			return measure.Table{}, err
		}
	}
	return table, nil
}

type workload struct {
	db       *engine.DB
	compacts bool
	random   *rand.Rand
}

// addRowsTo runs the workload, and adds a row without filters and a row with them.
func (w workload) addRowsTo(table *measure.Table) error {
	if err := w.write(); err != nil {
		return err
	}
	if err := w.read(); err != nil {
		return err
	}
	stats := w.db.Stats()
	tables, size := sumOfLevels(stats)

	// A full compaction leaves only the live data.
	if err := w.db.Compact(); err != nil {
		return err
	}
	_, liveSize := sumOfLevels(w.db.Stats())

	for _, filters := range []bool{false, true} {
		blocks := stats.BlocksSearched
		if !filters {
			blocks += stats.FilterSkips // Each table that a filter ruled out would cost a block.
		}
		table.AddRow(
			yesOrNo(w.compacts),
			yesOrNo(filters),
			strconv.Itoa(tables),
			fmt.Sprintf("%.2f", float64(blocks)/float64(stats.Gets)),
			fmt.Sprintf("%.1f", stats.WriteAmplification()),
			fmt.Sprintf("%.1f", float64(size)/float64(liveSize)),
		)
	}
	return nil
}

func (w workload) randomKey() []byte {
	return fmt.Appendf(nil, "key-%05d", w.random.IntN(10_000))
}

func (w workload) write() error {
	const flushes = 60
	const putsPerFlush = 1000
	for range flushes {
		for range putsPerFlush {
			if err := w.db.Put(w.randomKey(), make([]byte, 100)); err != nil {
				return err
			}
		}
		if err := w.db.Flush(); err != nil {
			return err
		}
		if err := w.compactAsNeeded(); err != nil {
			return err
		}
	}
	return nil
}

func (w workload) compactAsNeeded() error {
	if !w.compacts {
		return nil
	}
	for {
		worked, err := w.db.Step()
		if !worked || err != nil {
			return err
		}
	}
}

func (w workload) read() error {
	for range 5000 {
		_, err := w.db.Get(w.randomKey())
		if err != nil && !errors.Is(err, engine.ErrNotFound) {
			return err
		}
	}
	return nil
}

func sumOfLevels(stats engine.Stats) (tables int, size int64) {
	for _, level := range stats.Levels {
		tables += level.Tables
		size += level.Bytes
	}
	return tables, size
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
