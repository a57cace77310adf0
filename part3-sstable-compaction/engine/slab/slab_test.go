package slab

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPiecesNeverShareAnElement(t *testing.T) {
	var s Slab[int]
	var pieces [][]int
	for n := range maxChunk / 4 {
		piece := s.Take(n)
		require.Equal(t, []int{n, n}, []int{len(piece), cap(piece)})
		copy(piece, slices.Repeat([]int{n}, n))
		pieces = append(pieces, piece)
	}
	for n, piece := range pieces {
		require.True(t, slices.Equal(slices.Repeat([]int{n}, n), piece), "piece %d", n)
	}
}
