package arena

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestChunksHaveTheSizesThatTheRulesGive(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 2))
	sizes := []int{0, 1, 3, 16, 16, 16, 100, 256, 511, 512, 513, 1000, 4097}
	for range 50 {
		var a Arena
		var history []int
		chunkSize := 0
		free := 0
		for range 40 {
			size := sizes[random.IntN(len(sizes))]
			if random.IntN(5) == 0 {
				size = free // This copy fits exactly.
			}
			history = append(history, size)
			isShared := size <= maxSharedSize
			if isShared && size > free {
				chunkSize = min(2*max(chunkSize, size), maxChunkSize)
				free = chunkSize
			}
			if isShared {
				free -= size
			}

			clone := a.Clone(make([]byte, size))

			require.True(t, clone != nil, "the last of copies of %v bytes must not be nil", history)
			require.Equal(t, size, cap(clone), "the capacity of the last of copies of %v bytes", history)
			require.Equal(t, chunkSize, a.chunkSize, "chunkSize after copies of %v bytes", history)
			require.Equal(t, free, len(a.free), "the free bytes after copies of %v bytes", history)
		}
	}
}
