package wal_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/simdisk"
)

func TestRandomCallsKeepTheZerosAsTheRulesSay(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 4))
		disk, log := newLog(t)
		var operations []simdisk.Kind
		var preallocateErr error
		disk.SetHook(func(op simdisk.Op) error {
			operations = append(operations, op.Kind)
			if op.Kind == simdisk.Preallocate {
				return preallocateErr
			}
			return nil
		})

		var size, synced, zeros int
		var calls []string
		hasFailed := false
		for range 30 {
			operations = nil
			mayUseDisk := true
			switch random.IntN(7) {
			case 0, 1:
				length := []int{30, 30, 50, 100, paddingSize / 8}[random.IntN(5)]
				calls = append(calls, fmt.Sprint("Append a record of ", length))
				appendAll(t, log, strings.Repeat("x", length-wal.HeaderSize))
				size += length
				zeros = max(0, zeros-length)
			case 2:
				calls = append(calls, "Sync")
				require.NoError(t, log.Sync())
				if size > synced {
					require.Contains(t, operations, simdisk.Sync, "the records must be synced, after %q", calls)
				}
				synced = size
			case 3:
				calls = append(calls, "Trim")
				log.Trim()
				mayUseDisk = zeros > 0
				zeros = 0
			default:
				limit := []int{30, 100, 130, highLimit}[random.IntN(4)]
				preallocateErr = nil
				if random.IntN(10) == 0 {
					preallocateErr = simdisk.ErrIO
				}
				calls = append(calls, fmt.Sprintf("Preallocate(%d) on a file that returns %v", limit, preallocateErr))
				log.Preallocate(int64(limit))
				mayUseDisk = zeros == 0 && size-synced < paddingSize/4 && !hasFailed
				if mayUseDisk && preallocateErr != nil {
					hasFailed = true
				} else if mayUseDisk {
					zeros = min(limit, paddingSize)
				}
			}

			require.True(t, mayUseDisk || operations == nil, "the last of %q must do nothing, but has done %v", calls, operations)
			require.EqualValues(t, size, log.Size(), "Size after %q", calls)
			require.Equal(t, zeros, zerosAfter(log, disk), "the zeros after %q", calls)
		}
	}
}

func TestALogGoesOnAndGetsNewZerosAfterAFailedTrim(t *testing.T) {
	disk, log := newLog(t)
	commit(t, log, "one", 100)
	disk.FailNext(simdisk.Trim, logName, simdisk.ErrIO)

	log.Trim()
	commit(t, log, "two", 1000)

	require.Equal(t, 1000, zerosAfter(log, disk), "Trim ignores an error, so the next Preallocate must add zeros")
}

func TestALogThatIsResumedGetsItsZerosAfterItsLastRecord(t *testing.T) {
	disk, log := newLog(t)
	commit(t, log, strings.Repeat("x", 2*paddingSize), highLimit)
	require.NoError(t, log.Close())
	log, err := wal.Resume(disk, logName, log.Size())
	require.NoError(t, err)

	commit(t, log, "two", highLimit)

	require.Equal(t, paddingSize, zerosAfter(log, disk), "the zeros that come with a small sync of a long log")
}
