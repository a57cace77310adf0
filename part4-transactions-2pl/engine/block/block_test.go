package block

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/record"
)

func key(i int) []byte { return fmt.Appendf(nil, "key%04d", i) }

// evens is a block of keys 0, 2, 4 and so on, each at sequence numbers 9 and 5.
func evens(count int) []byte {
	var b Builder
	for i := range count {
		b.Add(keys.New(key(2*i), 9, record.Put), fmt.Append(nil, i))
		b.Add(keys.New(key(2*i), 5, record.Delete), nil)
	}
	return b.Finish()
}

func TestABlockHasAFixedEncoding(t *testing.T) {
	var b Builder
	b.Add(keys.Internal{User: []byte("apple"), Trailer: 1}, []byte("x"))
	b.Add(keys.Internal{User: []byte("apply"), Trailer: 2}, nil)
	require.Equal(t, "\x00\x05apple\x01\x01x"+"\x04\x01y\x02\x00"+"\x00\x00\x00\x00"+"\x01\x00\x00\x00", string(b.Finish()))
}

func TestEntriesReadBackInOrder(t *testing.T) {
	it := NewIterator(evens(50))
	it.First()
	for i := range 50 {
		require.Equal(t, keys.New(key(2*i), 9, record.Put), it.Key())
		require.Equal(t, fmt.Sprint(i), string(it.Value()))
		it.Next()
		require.Equal(t, keys.New(key(2*i), 5, record.Delete), it.Key())
		it.Next()
	}
	it.Next()
	require.False(t, it.Valid())
	require.NoError(t, it.Err())
}

func TestSeekFindsTheFirstEntryAtOrAfterItsTarget(t *testing.T) {
	it := NewIterator(evens(50))
	for i := range 98 {
		for moment, seq := range map[keys.Seq]keys.Seq{10: 9, 9: 9, 8: 5, 5: 5, 4: 0} {
			wantKey := i
			if i%2 == 1 || seq == 0 {
				wantKey = i + 2 - i%2
				seq = 9
			}
			it.Seek(keys.At(key(i), moment))
			require.Equal(t, key(wantKey), it.Key().User, "key %d at %d", i, moment)
			require.Equal(t, seq, it.Key().Seq(), "key %d at %d", i, moment)
		}
	}
	it.Seek(keys.At(key(99), 9))
	require.False(t, it.Valid())
}

func TestAMalformedBlockIsAnErrorAndNotAnEnd(t *testing.T) {
	for _, data := range []string{"", "\xff\xff\xff\xff", "\x03\x01a\x01\x00\x00\x00\x00\x00", "\x00\x09a\x00\x00\x00\x00"} {
		it := NewIterator([]byte(data))
		it.First()
		require.False(t, it.Valid())
		require.ErrorIs(t, it.Err(), corrupt.Err, "%q", data)
	}
}
