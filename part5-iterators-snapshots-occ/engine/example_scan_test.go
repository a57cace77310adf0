package engine_test

import (
	"errors"
	"fmt"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func ExampleDB_GetSnapshot() {
	db, err := engine.Open("db", &engine.Options{FS: simdisk.New()})
	check(err)
	defer func() { check(db.Close()) }()
	check(db.Put([]byte("apple"), []byte("green")))
	check(db.Put([]byte("banana"), []byte("yellow")))

	snapshot := db.GetSnapshot()
	defer snapshot.Release()
	check(db.Put([]byte("apple"), []byte("red")))
	check(db.Delete([]byte("banana")))

	it := snapshot.NewIterator(nil, nil)
	for key, value := range it.All() {
		fmt.Printf("%s is %s\n", key, value)
	}
	check(it.Close())
	// Output:
	// apple is green
	// banana is yellow
}

func ExampleDB_BeginOptimistic() {
	db, err := engine.Open("db", &engine.Options{FS: simdisk.New()})
	check(err)
	defer func() { check(db.Close()) }()
	check(db.Put([]byte("counter"), []byte("5")))

	txn := db.BeginOptimistic()
	defer txn.Rollback()
	_, err = txn.Get([]byte("counter"))
	check(err)
	check(txn.Put([]byte("counter"), []byte("6")))

	check(db.Put([]byte("counter"), []byte("6"))) // Somebody else gets there first.
	fmt.Println(errors.Is(txn.Commit(), engine.ErrConflict))
	// Output: true
}
