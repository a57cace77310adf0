package version

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/table"
)

// BenchmarkReadManifest times the part of ReadManifest that turns edits into a Version.
// The manifest has about as many edits as tables, as it does just before a rewrite.
func BenchmarkReadManifest(b *testing.B) {
	edits := editsForTables(1000)
	require.Equal(b, applyEach(edits).Runs(), applyAll(edits).Runs(), "both ways must lead to the same tables")

	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			applyEach(edits)
		}
	})
	b.Run("optimised", func(b *testing.B) {
		for b.Loop() {
			applyAll(edits)
		}
	})
}

// applyEach is the plain idea.
func applyEach(edits []Edit) *Version {
	v := &Version{}
	for _, edit := range edits {
		v = v.Apply(edit)
	}
	return v
}

// editsForTables returns an edit that adds count tables, and then one edit for each
// table, which replaces it by a new one.
func editsForTables(count uint64) []Edit {
	var first Edit
	var replacements []Edit
	for number := range count {
		key := fmt.Appendf(nil, "%016d", number)
		original := &table.Meta{Number: number, Smallest: key, Largest: key}
		first.Added[3] = append(first.Added[3], original)

		replacement := Edit{Removed: []uint64{number}}
		replacement.Added[3] = Level{{Number: count + number, Smallest: key, Largest: key}}
		replacements = append(replacements, replacement)
	}
	return append([]Edit{first}, replacements...)
}
