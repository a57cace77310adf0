package engine_test

import (
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func ExampleDB_Compact() {
	db, err := engine.Open("db", &engine.Options{FS: simdisk.New()})
	check(err)
	defer func() { check(db.Close()) }()

	for _, colour := range []string{"green", "yellow", "red"} {
		check(db.Put([]byte("apple"), []byte(colour)))
		check(db.Flush())
	}
	levels := db.Stats().Levels
	fmt.Println("L0:", levels[0].Tables, "L1:", levels[1].Tables)

	check(db.Compact())
	levels = db.Stats().Levels
	fmt.Println("L0:", levels[0].Tables, "L1:", levels[1].Tables)
	// Output:
	// L0: 3 L1: 0
	// L0: 0 L1: 1
}
