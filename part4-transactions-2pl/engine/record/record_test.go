package record_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/record"
)

// longText has a length that takes two bytes.
var longText = strings.Repeat("x", 300)

// examples pairs some writes with their bytes in the log.
var examples = []struct {
	write   record.Write
	encoded string
}{
	{put("a b", "c"), "\x01\x03a b\x01c"},
	{put("a", "b c"), "\x01\x01a\x03b c"},
	{put("a", ""), "\x01\x01a\x00"},
	{deletion("a"), "\x02\x01a"},
	{put("a", "hi"), "\x01\x01a\x02hi"},
	{put("name", "Alice"), "\x01\x04name\x05Alice"},
	{put("\x00\n", "\xff\x00"), "\x01\x02\x00\n\x02\xff\x00"},
	{put("", ""), "\x01\x00\x00"},
	{deletion(""), "\x02\x00"},
	{put(longText, longText), "\x01\xac\x02" + longText + "\xac\x02" + longText},
}

func put(key, value string) record.Write {
	return record.Write{Kind: record.Put, Key: []byte(key), Value: []byte(value)}
}

func deletion(key string) record.Write {
	return record.Write{Kind: record.Delete, Key: []byte(key)}
}

func describe(w record.Write) string {
	if w.Kind == record.Delete {
		return fmt.Sprintf("DELETE %q", w.Key)
	}
	return fmt.Sprintf("PUT %q %q", w.Key, w.Value)
}

func TestWritesHaveAFixedEncoding(t *testing.T) {
	for _, example := range examples {
		encoded := record.Append(nil, example.write)
		require.Equal(t, example.encoded, string(encoded), "the bytes of %s", describe(example.write))

		decoded, err := record.Decode([]byte(example.encoded))
		require.NoError(t, err, "decoding %q", example.encoded)
		require.Equal(t, example.write, decoded, "the write in % x", example.encoded)
	}
}

func TestTheKindAloneSaysWhetherAValueIsStored(t *testing.T) {
	nilValue := record.Write{Kind: record.Put, Key: []byte("a")}
	require.Equal(t, "\x01\x01a\x00", string(record.Append(nil, nilValue)), "a Put of a nil value has an empty field")

	strayValue := record.Write{Kind: record.Delete, Key: []byte("a"), Value: []byte("x")}
	require.Equal(t, "\x02\x01a", string(record.Append(nil, strayValue)), "a Delete stores no value, even if Value is set")
}

func TestAppendKeepsWhatWasThere(t *testing.T) {
	encoded := record.Append([]byte("before"), deletion("a"))
	require.Equal(t, "before\x02\x01a", string(encoded), `DELETE "a", appended to "before"`)

	for _, example := range examples {
		dst := append(make([]byte, 0, 1000), "before"...)
		encoded := record.Append(dst, example.write)
		require.Equal(t, "before"+example.encoded, string(encoded), `%s, appended to "before"`, describe(example.write))
		require.Same(t, &dst[0], &encoded[0], "dst has room for %s, so Append must not copy it", describe(example.write))
	}
}

func TestALongKeyAndValueReadBack(t *testing.T) {
	long := strings.Repeat("x", 70_000)
	for _, w := range []record.Write{put(long, "v"), put("k", long), deletion(long)} {
		decoded, err := record.Decode(record.Append(nil, w))
		require.NoError(t, err, "a key of %d bytes and a value of %d", len(w.Key), len(w.Value))
		require.True(t, describe(w) == describe(decoded), "a key of %d bytes and a value of %d must read back", len(w.Key), len(w.Value))
	}
}

func TestADecodedWritePointsIntoThePayload(t *testing.T) {
	payload := []byte("\x01\x01a\x01b")
	decoded, err := record.Decode(payload)
	require.NoError(t, err)

	copy(payload, "\x01\x01x\x01y")
	require.Equal(t, put("x", "y"), decoded, "Decode must not copy, so a change to the payload shows in the write")

	payload = []byte("\x02\x01a")
	decoded, err = record.Decode(payload)
	require.NoError(t, err)

	copy(payload, "\x02\x01x")
	require.Equal(t, deletion("x"), decoded, "Decode must not copy the key of a delete either")
}

func TestARecordOfAnUnknownKindIsMalformed(t *testing.T) {
	kinds := []string{"\x00"}
	for kind := byte(3); kind < 0x80; kind++ {
		kinds = append(kinds, string([]byte{kind}))
	}
	// These varints, such as 257 and 258, are 1 and 2 if their high bits are cut off.
	for _, high := range []uint64{1 << 7, 1 << 8, 1 << 16, 1 << 32, 1 << 63} {
		kinds = append(kinds, string(binary.AppendUvarint(nil, high+1)), string(binary.AppendUvarint(nil, high+2)))
	}

	for _, kind := range kinds {
		for _, fields := range []string{"", "\x01a", "\x01a\x01b"} {
			payload := kind + fields
			_, err := record.Decode([]byte(payload))
			require.ErrorIs(t, err, record.ErrMalformed, "% x starts with an unknown kind", payload)
		}
	}
}

func TestARecordThatIsCutShortIsMalformed(t *testing.T) {
	for _, example := range examples {
		for length := range len(example.encoded) {
			payload := example.encoded[:length]
			_, err := record.Decode([]byte(payload))
			require.ErrorIs(t, err, record.ErrMalformed, "%q is only the start of a record", payload)
		}
	}
}

func TestARecordWithBytesLeftOverIsMalformed(t *testing.T) {
	for _, example := range examples {
		for _, extra := range []string{"x", "\x00", "\x01b", example.encoded} {
			_, err := record.Decode([]byte(example.encoded + extra))
			require.ErrorIs(t, err, record.ErrMalformed, "the record %q, followed by %q", example.encoded, extra)
		}
	}
}
