package engine_test

import (
	"errors"
	"fmt"
	"log"
	"os"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
)

// check stands in for a program's own error handling.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	dir, err := os.MkdirTemp("", "terrace")
	check(err)
	defer func() { check(os.RemoveAll(dir)) }()

	db, err := engine.Open(dir, nil)
	check(err)
	defer func() { check(db.Close()) }()

	check(db.Put([]byte("name"), []byte("Alice")))
	name, err := db.Get([]byte("name"))
	check(err)
	fmt.Printf("%s\n", name)

	check(db.Delete([]byte("name")))
	_, err = db.Get([]byte("name"))
	fmt.Println(errors.Is(err, engine.ErrNotFound))
	// Output:
	// Alice
	// true
}

// With NoSync, a power cut keeps only what came before the last Sync.
func ExampleDB_Sync() {
	disk := simdisk.New()
	db, err := engine.Open("db", &engine.Options{FS: disk, NoSync: true})
	check(err)
	check(db.Put([]byte("early"), []byte("kept")))
	check(db.Sync())
	check(db.Put([]byte("late"), []byte("lost")))

	rebooted, err := engine.Open("db", &engine.Options{FS: disk.AfterCrash(simdisk.Loss{})})
	check(err)
	for _, key := range []string{"early", "late"} {
		value, err := rebooted.Get([]byte(key))
		fmt.Printf("%s: %q %v\n", key, value, err)
	}
	check(errors.Join(rebooted.Close(), db.Close()))
	// Output:
	// early: "kept" <nil>
	// late: "" key not found
}
