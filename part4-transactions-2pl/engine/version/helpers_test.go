package version_test

import (
	"fmt"
	"strings"

	"example.com/terrace/part4-transactions-2pl/engine/table"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

const manifestPath = "MANIFEST"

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

// adding returns an edit that adds tables to one level.
func adding(level int, tables ...*table.Meta) version.Edit {
	var edit version.Edit
	edit.Added[level] = tables
	return edit
}

// layout lists the numbers of a Version's tables, as in "L0[7 6] L2[1]".
func layout(v *version.Version) string {
	var levels []string
	for level, tables := range v.Levels {
		if len(tables) > 0 {
			levels = append(levels, fmt.Sprintf("L%d%v", level, numbersOf(tables)))
		}
	}
	return strings.Join(levels, " ")
}

// describe says all that a Version holds. Unlike a comparison of the structs, it does
// not tell a nil slice from an empty one.
func describe(v *version.Version) string {
	text := fmt.Sprintf("LastSeq %d, Log %d, HasLargeEntries %v", v.LastSeq, v.Log, v.HasLargeEntries)
	for level, tables := range v.Levels {
		for _, t := range tables {
			text += fmt.Sprintf("\nL%d: table %d of %d bytes, from %q to %q, garbage %d, large entries %d",
				level, t.Number, t.Size, t.Smallest, t.Largest, t.Garbage, t.LargeEntries)
		}
	}
	return text
}

// levelWithDecoys returns a level whose table i has just the key i, in four digits. But a
// hundred tables near each end are decoys, which claim all keys. A binary search for a key
// near 3000 comes to none of them, and a walk from either end does.
func levelWithDecoys() version.Level {
	level := make(version.Level, 4096)
	for i := range level {
		key := fmt.Sprintf("%04d", i)
		level[i] = tableOf(uint64(i), key, key)
	}
	for i := range 100 {
		level[300+i] = tableOf(9999, "0", "9")
		level[3950+i] = tableOf(9999, "0", "9")
	}
	return level
}
