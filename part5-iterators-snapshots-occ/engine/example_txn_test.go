package engine_test

import (
	"context"
	"fmt"
	"strconv"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

func ExampleDB_Update() {
	db, err := engine.Open("db", &engine.Options{FS: simdisk.New()})
	check(err)
	defer func() { check(db.Close()) }()

	var accounts engine.Batch
	accounts.Put([]byte("alice"), []byte("500"))
	accounts.Put([]byte("bob"), []byte("500"))
	check(db.Write(&accounts, engine.WriteOptions{}))

	add := func(txn *engine.LockingTxn, account string, amount int) error {
		value, err := txn.GetForUpdate([]byte(account))
		if err != nil {
			return err
		}
		balance, err := strconv.Atoi(string(value))
		if err != nil {
			return err
		}
		return txn.Put([]byte(account), []byte(strconv.Itoa(balance+amount)))
	}
	check(db.Update(context.Background(), func(txn *engine.LockingTxn) error {
		if err := add(txn, "alice", -100); err != nil {
			return err
		}
		return add(txn, "bob", 100)
	}))

	bob, err := db.Get([]byte("bob"))
	check(err)
	fmt.Printf("%s\n", bob)
	// Output: 600
}

func ExampleDB_Begin() {
	db, err := engine.Open("db", &engine.Options{FS: simdisk.New()})
	check(err)
	defer func() { check(db.Close()) }()

	writer := db.Begin()
	reader := db.Begin()
	defer writer.Rollback()
	defer reader.Rollback()
	check(writer.Put([]byte("balance"), []byte("70")))
	_, err = reader.Get([]byte("balance"))
	fmt.Println(err)
	// Output: lock conflict: transaction 1 is in the way on key "balance"; rolled back, so run it again
}
