package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
)

// Every table spans the key, and only the oldest has it. So a read has to ask them all.
func BenchmarkGetBelowManyTables(b *testing.B) {
	for _, tableCount := range []uint64{1, 4, 16, 64} {
		b.Run(fmt.Sprint("tables=", tableCount), func(b *testing.B) {
			disk := simdisk.New()
			db, err := engine.Open(dbDir, &engine.Options{FS: disk, ManualWork: true})
			require.NoError(b, err)

			var edit version.Edit
			edit.Added[1] = version.Level{writeTableFile(b, disk, 100, valueEntry("k", 1, "1"))}
			for i := range tableCount - 1 {
				meta := writeTableFile(b, disk, 101+i, valueEntry("a", 2, "1"), valueEntry("z", 3, "1"))
				edit.Added[0] = append(edit.Added[0], meta)
			}
			db.InstallInMemory(edit)
			db.PublishUpTo(3)

			for b.Loop() {
				if _, err := db.Get([]byte("k")); err != nil {
					b.Fatal(err)
				}
			}
			require.NoError(b, db.Close())
		})
	}
}
