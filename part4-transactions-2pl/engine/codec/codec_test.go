package codec_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/codec"
)

func TestAFieldIsItsLengthAndThenItsBytes(t *testing.T) {
	data := codec.AppendBytes(nil, []byte("a b"))
	data = codec.AppendBytes(data, []byte("c"))
	require.Equal(t, "\x03a b\x01c", string(data), "each field must follow its length")
}

func TestALengthIsAVarint(t *testing.T) {
	cases := []struct {
		length int
		prefix []byte
	}{
		{0, []byte{0x00}},
		{127, []byte{0x7f}},
		{128, []byte{0x80, 0x01}},
		{300, []byte{0xac, 0x02}},
		{16_383, []byte{0xff, 0x7f}},
		{16_384, []byte{0x80, 0x80, 0x01}},
		{70_000, []byte{0xf0, 0xa2, 0x04}},
		{1 << 21, []byte{0x80, 0x80, 0x80, 0x01}},
	}
	for _, c := range cases {
		field := bytes.Repeat([]byte("x"), c.length)
		data := codec.AppendBytes(nil, field)
		require.Equal(t, c.prefix, data[:min(len(data), len(c.prefix))], "the length in front of a field of %d bytes", c.length)
		require.Equal(t, len(c.prefix)+c.length, len(data), "the encoded size of a field of %d bytes", c.length)

		r := codec.NewReader(data)
		require.True(t, bytes.Equal(field, r.Bytes()), "a field of %d bytes must read back", c.length)
		require.True(t, r.Done(), "the reader must be done after its one field of %d bytes", c.length)
	}
}

func TestAReaderOfNothingIsDone(t *testing.T) {
	r := codec.NewReader(nil)
	require.False(t, r.More(), "More")
	require.False(t, r.Failed(), "Failed")
	require.True(t, r.Done(), "Done")
}

func TestNumbersOfEverySizeReadBack(t *testing.T) {
	for _, number := range []uint64{0, 1, 127, 128, 300, 1 << 32, math.MaxUint64} {
		data := binary.AppendUvarint(nil, number)
		r := codec.NewReader(data)
		require.True(t, r.More(), "More, before reading % x", data)
		require.Equal(t, number, r.Uvarint(), "the number in % x", data)
		require.False(t, r.More(), "More, after reading % x", data)
		require.True(t, r.Done(), "Done, after reading % x", data)
	}
}

func TestFieldsReadBackInOrder(t *testing.T) {
	data := codec.AppendBytes(nil, []byte("a b"))
	data = binary.AppendUvarint(data, 300)
	data = codec.AppendBytes(data, nil)

	r := codec.NewReader(data)
	require.Equal(t, "a b", string(r.Bytes()), "the first field")
	require.EqualValues(t, 300, r.Uvarint(), "the second field")
	require.False(t, r.Done(), "the reader is not done while a field is left, even an empty one")
	require.Empty(t, r.Bytes(), "the third field")
	require.True(t, r.Done(), "the reader must be done after the last field")
}

func TestFailIsForGood(t *testing.T) {
	r := codec.NewReader([]byte("\x07\x01a"))
	r.Fail()

	require.True(t, r.Failed(), "Failed, after Fail")
	require.False(t, r.More(), "More, after Fail")
	require.Zero(t, r.Uvarint(), "Uvarint, after Fail")
	require.Nil(t, r.Bytes(), "Bytes, after Fail")
	require.False(t, r.Done(), "Done, after Fail")
}

func TestANumberThatIsMissingUnfinishedOrTooBigFails(t *testing.T) {
	tooBig := append(bytes.Repeat([]byte{0xff}, 9), 0x02, 0x01) // Its first ten bytes hold 65 bits.
	for _, data := range [][]byte{{}, {0x80}, {0xff, 0xff}, tooBig} {
		r := codec.NewReader(data)
		require.Zero(t, r.Uvarint(), "Uvarint of [% x]", data)
		require.True(t, r.Failed(), "Uvarint of [% x] must fail the reader", data)
		require.False(t, r.More(), "More, after Uvarint of [% x] has failed", data)

		r = codec.NewReader(data)
		require.Nil(t, r.Bytes(), "Bytes of [% x]", data)
		require.True(t, r.Failed(), "Bytes of [% x] must fail the reader", data)
	}
}

func TestALengthPastTheEndFailsForGood(t *testing.T) {
	// The length is 5, but only two bytes follow. By themselves they would be a good field.
	r := codec.NewReader([]byte{5, 1, 'a'})

	require.Nil(t, r.Bytes(), "a field that does not fit must read as nil")
	require.True(t, r.Failed(), "a field that does not fit must fail the reader")
	require.Zero(t, r.Uvarint(), "after a failure, every field must read as zero")
	require.False(t, r.More(), "after a failure, nothing is left to read")
	require.False(t, r.Done(), "a reader that has failed must never report success")
}

func TestALengthIsCheckedHoweverLargeItIs(t *testing.T) {
	for _, length := range []uint64{3, 1<<32 + 1, math.MaxInt64, 1 << 63, math.MaxUint64} {
		data := binary.AppendUvarint(make([]byte, 0, 100), length)
		data = append(data, "ab"...)

		r := codec.NewReader(data)
		require.NotPanics(t, func() { r.Bytes() }, "a length of %d, with 2 bytes after it", length)
		require.True(t, r.Failed(), "a length of %d, with 2 bytes after it, must fail the reader", length)
	}
}

func TestAFieldPointsIntoTheData(t *testing.T) {
	for _, length := range []int{1, 300, 70_000} {
		data := codec.AppendBytes(nil, make([]byte, length))
		r := codec.NewReader(data)
		field := r.Bytes()

		data[len(data)-1] = 7
		require.EqualValues(t, 7, field[length-1], "Bytes must not copy, so a change to the data shows in a field of %d bytes", length)
	}
}

func TestAppendingToAFieldLeavesTheNextOneAlone(t *testing.T) {
	r := codec.NewReader([]byte("\x01a\x01b"))
	first := r.Bytes()
	_ = append(first, "xx"...)
	require.Equal(t, "b", string(r.Bytes()), "an append to one field must not overwrite the next")
}

func TestNoFieldHasRoomToAppendIn(t *testing.T) {
	for _, length := range []int{0, 1, 300} {
		for _, after := range []string{"", "\x01b"} {
			data := codec.AppendBytes(make([]byte, 0, 1000), make([]byte, length))
			r := codec.NewReader(append(data, after...))
			require.Equal(t, length, cap(r.Bytes()), "the capacity of a field of %d bytes, followed by %q in a larger buffer", length, after)
		}
	}
}

func TestAppendBytesGrowsItsSliceAsAppendDoes(t *testing.T) {
	var data []byte
	moves := 0
	for range 1000 {
		old := data
		data = codec.AppendBytes(data, []byte("abc"))
		if len(old) > 0 && &old[0] != &data[0] {
			moves++
		}
	}
	require.Less(t, moves, 100, "how often 1000 calls of AppendBytes have copied all of dst")
}

// A modelReader says what a Reader has to do.
type modelReader struct {
	rest   []byte
	failed bool
}

func (m *modelReader) number() uint64 {
	number, size := binary.Uvarint(m.rest)
	if size <= 0 {
		*m = modelReader{failed: true}
		return 0
	}
	m.rest = m.rest[size:]
	return number
}

func (m *modelReader) field() []byte {
	length := m.number()
	if m.failed || length > uint64(len(m.rest)) {
		*m = modelReader{failed: true}
		return nil
	}
	field := m.rest[:length]
	m.rest = m.rest[length:]
	return field
}

func TestAReaderKeepsItsRulesInAnyOrderOfCalls(t *testing.T) {
	// No varint that these make ends in a needless zero.
	pieces := []string{"\x00", "\x01", "\x02", "\x03a", "\x7f", "\x80\x01", strings.Repeat("\xff", 9) + "\x01", strings.Repeat("\x80", 10) + "\x01"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		var data []byte
		for range random.IntN(6) {
			data = append(data, pieces[random.IntN(len(pieces))]...)
		}
		r := codec.NewReader(data)
		model := modelReader{rest: bytes.Clone(data)}
		story := fmt.Sprintf("a reader of [% x], after NewReader", data)

		for range 5 {
			switch random.IntN(9) {
			case 0:
				story += ", Fail"
				r.Fail()
				model = modelReader{failed: true}
			case 1, 2, 3, 4:
				story += ", Uvarint"
				require.Equal(t, model.number(), r.Uvarint(), story)
			default:
				story += ", Bytes"
				require.Equal(t, model.field(), r.Bytes(), story)
			}
			hasMore := len(model.rest) > 0
			require.Equal(t, model.failed, r.Failed(), "Failed of %s", story)
			require.Equal(t, hasMore, r.More(), "More of %s", story)
			require.Equal(t, !model.failed && !hasMore, r.Done(), "Done of %s", story)
		}
	}
}
