package record_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/record"
)

// examples pairs some writes with their bytes in the log.
var examples = []struct {
	write   record.Write
	encoded string
}{
	{put("a b", "c"), "\x01\x03a b\x01c"},
	{put("a", "b c"), "\x01\x01a\x03b c"},
	{put("a", ""), "\x01\x01a\x00"},
	{deletion("a"), "\x02\x01a"},
}

func put(key, value string) record.Write {
	return record.Write{Kind: record.Put, Key: []byte(key), Value: []byte(value)}
}

func deletion(key string) record.Write {
	return record.Write{Kind: record.Delete, Key: []byte(key)}
}

func TestWritesHaveAFixedEncoding(t *testing.T) {
	for _, example := range examples {
		encoded := record.Append(nil, example.write)
		require.Equal(t, example.encoded, string(encoded), "the stored format must not change")

		decoded, err := record.Decode([]byte(example.encoded))
		require.NoError(t, err, "decoding %q", example.encoded)
		require.Equal(t, example.write, decoded, "Decode must be the reverse of Append")
	}
}

func TestARecordOfAnUnknownKindIsMalformed(t *testing.T) {
	for _, payload := range []string{"\x00\x01a", "\x09\x01a"} {
		_, err := record.Decode([]byte(payload))
		require.ErrorIs(t, err, record.ErrMalformed, "there is no kind %d", payload[0])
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
		payload := example.encoded + "x"
		_, err := record.Decode([]byte(payload))
		require.ErrorIs(t, err, record.ErrMalformed, "%q has a byte too many", payload)
	}
}
