package anomalies

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/lab/measure"
	"example.com/terrace/shared/simdisk"
)

// Measure shows what compaction and filters buy, and what they cost.
var Measure = measure.Plan{Counted: func() (measure.Table, error) {
	t := measure.Table{
		Title: "60,000 random writes to 10,000 keys, then 5,000 reads",
		Rows:  []string{"compaction|filters|tables|blocks for each read|bytes written for each given|space for each live byte"},
	}
	for _, compacts := range []bool{false, true} {
		rows, err := amplify(compacts)
		t.Rows = append(t.Rows, rows...)
		if err != nil {
			return t, err
		}
	}
	return t, nil
}}

func amplify(compacts bool) (rows []string, err error) {
	db, err := engine.Open("db", &engine.Options{FS: simdisk.New(), ManualWork: true, TableSize: 32 << 10})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	random := rand.New(rand.NewPCG(3, 3))
	key := func() []byte { return fmt.Appendf(nil, "key-%05d", random.IntN(10_000)) }
	for i := 1; i <= 60_000 && err == nil; i++ {
		err = db.Put(key(), make([]byte, 100))
		if err == nil && i%1000 == 0 {
			err = db.Flush()
			for due := compacts; due && err == nil; {
				due, err = db.Step()
			}
		}
	}
	for i := 0; i < 5000 && (err == nil || errors.Is(err, engine.ErrNotFound)); i++ {
		_, err = db.Get(key())
	}
	if err != nil && !errors.Is(err, engine.ErrNotFound) {
		return nil, err
	}

	s := db.Stats()
	err = db.Compact() // what is left is the live data
	tables, size := total(s)
	_, live := total(db.Stats())
	// Without filters, each table that one of them ruled out would cost a block.
	for _, filters := range []bool{false, true} {
		blocks := s.BlocksSearched
		if !filters {
			blocks += s.FilterSkips
		}
		yes := map[bool]string{true: "yes", false: "no"}
		rows = append(rows, fmt.Sprintf("%s|%s|%d|%.2f|%.1f|%.1f", yes[compacts], yes[filters], tables,
			float64(blocks)/float64(s.Gets), s.WriteAmplification(), float64(size)/float64(live)))
	}
	return rows, err
}

func total(s engine.Stats) (tables int, size int64) {
	for _, level := range s.Levels {
		tables = tables + level.Tables
		size = size + level.Bytes
	}
	return tables, size
}
