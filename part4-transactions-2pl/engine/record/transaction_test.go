package record_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/shared/testkit/fuzztest"
)

const encodedTransaction = "\x03\x02" + // This is a transaction of two writes.
	"\x01\x01a\x011" + // The first puts "a" with the value "1".
	"\x02\x01b" // The second deletes "b".

func TestATransactionIsACountAndThenItsWrites(t *testing.T) {
	writes := []record.Write{put("a", "1"), deletion("b")}

	payload := record.AppendTransaction(nil, writes)
	require.Equal(t, encodedTransaction, string(payload), "the stored format must not change")

	decoded, err := record.DecodeAll(payload)
	require.NoError(t, err)
	require.Equal(t, writes, decoded, "DecodeAll must be the reverse of AppendTransaction")
}

func TestAppendTransactionKeepsWhatIsInDst(t *testing.T) {
	payload := record.AppendTransaction([]byte("before"), []record.Write{put("a", "1"), deletion("b")})
	require.Equal(t, "before"+encodedTransaction, string(payload), "the record must come after the bytes of dst")
}

func TestTheCountOfATransactionIsAVarint(t *testing.T) {
	cases := []struct {
		count   int
		encoded string
	}{{0, "\x00"}, {1, "\x01"}, {127, "\x7f"}, {128, "\x80\x01"}, {300, "\xac\x02"}, {70_000, "\xf0\xa2\x04"}}
	for _, c := range cases {
		writes := slices.Repeat([]record.Write{deletion("a")}, c.count)
		want := "\x03" + c.encoded + strings.Repeat("\x02\x01a", c.count)

		payload := string(record.AppendTransaction(nil, writes))
		require.True(t, payload == want, "%d deletes of \"a\" must make %d bytes that start % .7x, but made %d that start % .7x",
			c.count, len(want), want, len(payload), payload)

		decoded, err := record.DecodeAll([]byte(want))
		require.NoError(t, err, "decoding %d deletes", c.count)
		require.Equal(t, c.count, len(decoded), "the number of writes decoded")
	}
}

func TestATransactionKeepsEveryWriteInItsPlace(t *testing.T) {
	writes := []record.Write{put("b", "1"), deletion("b"), put("a", strings.Repeat("v", 200)), put("b", "1")}

	decoded, err := record.DecodeAll(record.AppendTransaction(nil, writes))

	require.NoError(t, err)
	require.Equal(t, writes, decoded, "the writes must be neither sorted nor merged")
}

func TestATransactionMayHoldAnyWriteThatARecordMay(t *testing.T) {
	for _, example := range examples {
		writes := slices.Repeat([]record.Write{example.write}, 5)
		encoded := "\x03\x05" + strings.Repeat(example.encoded, 5)
		require.Equal(t, encoded, string(record.AppendTransaction(nil, writes)), "five writes of %q", example.encoded)

		decoded, err := record.DecodeAll([]byte(encoded))
		require.NoError(t, err, "decoding %q", encoded)
		require.Equal(t, writes, decoded, "decoding %q", encoded)
	}
}

func TestTheDecodedWritesPointIntoThePayload(t *testing.T) {
	for _, encoded := range []string{encodedTransaction, "\x01\x01a\x011"} {
		payload := []byte(encoded)
		decoded, err := record.DecodeAll(payload)
		require.NoError(t, err, "decoding %q", encoded)
		require.Equal(t, encoded, string(payload), "DecodeAll must leave the payload as it is")

		clear(payload)
		require.Equal(t, put("\x00", "\x00"), decoded[0], "the first write of %q, once the payload has been cleared", encoded)
	}
}

func TestPartOfATransactionIsMalformed(t *testing.T) {
	for length := range len(encodedTransaction) {
		payload := encodedTransaction[:length]
		writes, err := record.DecodeAll([]byte(payload))
		require.ErrorIs(t, err, record.ErrMalformed, "%q must not pass for a shorter transaction", payload)
		require.Empty(t, writes, "no part of %q may come back", payload)
	}
}

func TestDecodeAllReadsTheRecordsOfEarlierParts(t *testing.T) {
	for _, example := range examples {
		decoded, err := record.DecodeAll([]byte(example.encoded))
		require.NoError(t, err, "decoding %q", example.encoded)
		require.Equal(t, []record.Write{example.write}, decoded, "a single write must decode as a list of one")
	}
}

func TestAMalformedRecordGivesNoWritesAtAll(t *testing.T) {
	// A decoder that believes this count of a million would fill the memory with the counts below.
	million := []byte("\x03\xff\xff\x3f")
	fuzztest.Frugal(t, len(million), func() {
		_, err := record.DecodeAll(million)
		require.ErrorIs(t, err, record.ErrMalformed, "% x has a count of a million, and no write", million)
	})

	cases := []struct{ flaw, payload string }{
		{"an unknown kind", "\x04\x01\x02\x01a"},
		{"a byte after a single write", "\x02\x01a\x00"},
		{"a byte after the last write", encodedTransaction + "\x00"},
		{"more writes than its count", "\x03\x01\x02\x01a\x02\x01b"},
		{"a write after a count of zero", "\x03\x00\x02\x01a"},
		{"fewer writes than its count", "\x03\x03\x02\x01a\x02\x01b"},
		{"a write of an unknown kind", "\x03\x02\x02\x01a\x07\x01b"},
		{"a transaction inside it", "\x03\x01\x03\x01\x02\x01a"},
		{"an empty transaction inside it", "\x03\x01\x03\x00"},
		{"a write of the kind 0", "\x03\x01\x00\x01a"},
		{"a first byte that is 3 only in its lower bits", "\x83\x00\x00"},
		{"a count that is 1 only in its lower 16 bits", "\x03\x81\x80\x04\x02\x01a"},
		{"a count that is 1 only in its lower 32 bits", "\x03\x81\x80\x80\x80\x10\x02\x01a"},
		{"a count of 2^63", "\x03" + strings.Repeat("\x80", 9) + "\x01"},
		{"a count that breaks off", "\x03\x80"},
		{"a count of more than 64 bits", "\x03" + strings.Repeat("\xff", 10) + "\x01"},
	}
	for _, c := range cases {
		writes, err := record.DecodeAll([]byte(c.payload))
		require.ErrorIs(t, err, record.ErrMalformed, "% x has %s", c.payload, c.flaw)
		require.Empty(t, writes, "% x has %s, so no part of it may come back", c.payload, c.flaw)
	}
}

func TestTheSizeOfAWriteIsThatOfItsKeyAndValue(t *testing.T) {
	require.Equal(t, 8, put("key", "value").Size(), `the size of a put of "key" and "value"`)
	require.Equal(t, 3, deletion("key").Size(), `the size of a delete of "key"`)
}

func TestACloneSharesNoMemoryWithItsWrite(t *testing.T) {
	original := put("key", "value")
	clone := original.Clone()

	clear(original.Key)
	clear(original.Value)

	require.Equal(t, put("key", "value"), clone, "the clone must not change with the original")
	require.Equal(t, deletion("key"), deletion("key").Clone(), "the clone of a delete must be a delete, with a nil value")
}

func TestACloneOfAnySizeIsACopy(t *testing.T) {
	for _, size := range []int{0, 1, 2 << 20} {
		text := strings.Repeat("x", size)
		original := put(text, text)
		clone := original.Clone()

		clear(original.Key)
		clear(original.Value)
		isIntact := clone.Kind == record.Put && string(clone.Key) == text && string(clone.Value) == text
		require.True(t, isIntact, "the clone of a put with a key and a value of %d bytes must not change with the original", size)
	}
}
