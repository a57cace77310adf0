package version_test

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// tableOf describes a table whose keys run from smallest to largest.
func tableOf(number uint64, smallest, largest string) *table.Meta {
	return &table.Meta{Number: number, Size: 100, Smallest: []byte(smallest), Largest: []byte(largest)}
}

// exampleVersion returns a Version with these tables:
//
//	L0   table 7 from c to m,  table 6 from x to y,  table 5 from a to z
//	L2   table 2 from a to f,  table 1 from g to p
func exampleVersion() *version.Version {
	// The edit lists the tables out of order, so Apply has to sort them.
	edit := version.Edit{LastSeq: 70, Log: 9}
	edit.Added[0] = version.Level{tableOf(5, "a", "z"), tableOf(7, "c", "m"), tableOf(6, "x", "y")}
	edit.Added[2] = version.Level{tableOf(1, "g", "p"), tableOf(2, "a", "f")}

	empty := &version.Version{}
	return empty.Apply(edit)
}

func numbersOf(tables version.Level) []uint64 {
	var numbers []uint64
	for _, meta := range tables {
		numbers = append(numbers, meta.Number)
	}
	return numbers
}

// tablesToTry returns the numbers of the tables that a read of key tries, in order.
func tablesToTry(v *version.Version, key string) []uint64 {
	var numbers []uint64
	for _, meta := range v.Covering([]byte(key)) {
		numbers = append(numbers, meta.Number)
	}
	return numbers
}
