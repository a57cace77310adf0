package record

import (
	"testing"

	"github.com/stretchr/testify/require"
)

var examples = map[string]Write{
	"\x01\x03a b\x01c": {Put, []byte("a b"), []byte("c")},
	"\x01\x01a\x03b c": {Put, []byte("a"), []byte("b c")},
	"\x01\x01a\x00":    {Put, []byte("a"), []byte{}},
	"\x02\x01a":        {Delete, []byte("a"), nil},
}

func TestWritesHaveAFixedEncoding(t *testing.T) {
	for encoded, w := range examples {
		require.Equal(t, encoded, string(Append(nil, w)))
		decoded, err := Decode([]byte(encoded))
		require.NoError(t, err)
		require.Equal(t, w, decoded)
	}
}

func TestAnythingElseIsMalformed(t *testing.T) {
	bad := []string{"\x00\x01a", "\x09\x01a"}
	for encoded := range examples {
		bad = append(bad, encoded+"x")
		for cut := range len(encoded) {
			bad = append(bad, encoded[:cut])
		}
	}
	for _, payload := range bad {
		_, err := Decode([]byte(payload))
		require.ErrorIs(t, err, ErrMalformed, "%q", payload)
	}
}
