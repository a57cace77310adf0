package wal

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// A modelLog says what a log has to hold, and how it has to use the disk.
type modelLog struct {
	name    string
	content []byte
	synced  int
	ops     []simdisk.Kind
}

func (m *modelLog) append(payload []byte) {
	fields := binary.LittleEndian.AppendUint32(nil, uint32(len(payload)))
	fields = binary.LittleEndian.AppendUint64(fields, uint64(m.synced))
	fields = binary.LittleEndian.AppendUint32(fields, crc32.Checksum(payload, castagnoli))
	seed := crc32.Checksum([]byte(m.name), castagnoli) ^ uint32(len(m.content))

	m.content = binary.LittleEndian.AppendUint32(m.content, crc32.Update(seed, castagnoli, fields))
	m.content = append(m.content, fields...)
	m.content = append(m.content, payload...)
	m.ops = append(m.ops, simdisk.Write)
}

func (m *modelLog) sync() {
	if m.synced < len(m.content) {
		m.ops = append(m.ops, simdisk.Sync)
	}
	m.synced = len(m.content)
}

func TestAWriterKeepsItsRulesInAnyOrderOfCalls(t *testing.T) {
	lengths := []int{1, 3, 255, 256, 4096, 70_000}
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		model := modelLog{name: fmt.Sprintf("%06d.wal", seed)}
		disk := simdisk.New()
		w, err := Create(disk, model.name)
		require.NoError(t, err)

		var ops []simdisk.Kind
		disk.SetHook(func(op simdisk.Op) error {
			if op.Kind == simdisk.Write || op.Kind == simdisk.Sync {
				ops = append(ops, op.Kind)
			}
			return nil
		})

		story := "Create"
		for range 15 {
			switch random.IntN(5) {
			case 0:
				story += ", Sync"
				model.sync()
				require.NoError(t, w.Sync(), story)
			case 1:
				story += ", Sync, Close, Resume"
				model.sync()
				require.NoError(t, w.Sync(), story)
				require.NoError(t, w.Close(), story)
				w, err = Resume(disk, model.name, int64(len(model.content)))
				require.NoError(t, err, story)
			default:
				payload := bytes.Repeat([]byte{byte(random.Uint32())}, lengths[random.IntN(len(lengths))])
				story += fmt.Sprintf(", Append of %d bytes", len(payload))
				model.append(payload)
				require.NoError(t, w.Append(payload), story)
			}
			require.Equal(t, model.ops, ops, "the writes and syncs of the file, after %s", story)
			require.EqualValues(t, len(model.content), w.Size(), "Size, after %s", story)
			require.Equal(t, positionIn(model.name, w.Size()), w.end, "the field end, after %s", story)
			require.EqualValues(t, model.synced, w.synced, "the field synced, after %s", story)
		}

		content, err := vfs.ReadFile(disk, model.name)
		require.NoError(t, err)
		require.True(t, bytes.Equal(model.content, content), "the bytes of %s differ from the format, after %s", model.name, story)
	}
}

func TestACallThatFailsCountsNoBytesAsWrittenOrDurable(t *testing.T) {
	disk := simdisk.New()
	w, err := Create(disk, "000001.wal")
	require.NoError(t, err)
	require.NoError(t, w.Append([]byte("one")))

	disk.FailNext(simdisk.Sync, "", simdisk.ErrIO)
	require.Error(t, w.Sync())
	require.Zero(t, w.synced, "the field synced, after the only Sync has failed")
	require.NoError(t, w.Close())
	require.Zero(t, disk.OpenFiles(), "open files, after a failed Sync and Close")

	w, err = Create(disk, "000002.wal")
	require.NoError(t, err)
	disk.FailNext(simdisk.Write, "", simdisk.ErrIO)
	require.Error(t, w.Append([]byte("one")))
	require.Zero(t, w.Size(), "Size, after an Append that has written nothing")
	require.NoError(t, w.Close())
	require.Zero(t, disk.OpenFiles(), "open files, after a failed Append and Close")
}
