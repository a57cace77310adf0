package enginetest

import (
	"errors"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

var basics = map[string]func(*testing.T, *rig){
	"the last write to a key wins": func(t *testing.T, r *rig) {
		r.put("a", "1")
		r.put("a", "2")
		r.put("b", "1")
		r.put("c", "1")
		require.NoError(t, r.db.Delete([]byte("b")))
		require.NoError(t, r.db.Delete([]byte("c")))
		require.NoError(t, r.db.Delete([]byte("never")))
		r.put("c", "3")
		for range 2 {
			require.Equal(t, []string{"2", absent, "3", absent}, []string{r.get("a"), r.get("b"), r.get("c"), r.get("never")})
			r.reopen()
		}
	},

	"an empty value is a value": func(t *testing.T, r *rig) {
		require.NoError(t, r.db.Put([]byte("nil"), nil))
		r.put("empty", "")
		for range 2 {
			require.Empty(t, r.get("nil"))
			require.Empty(t, r.get("empty"))
			r.reopen()
		}
	},

	"no byte is special": func(t *testing.T, r *rig) {
		keys := []string{"a", "a b", "a\n", "a\x00", "a\x00\x00", "\x00", "\xff", "\xff\xff\xff\xff\xff\xff\xff\xff\xff"}
		for _, k := range keys {
			r.put(k, k+" \n"+k)
		}
		r.reopen()
		for _, k := range keys {
			require.Equal(t, k+" \n"+k, r.get(k))
		}
	},

	"no slice is shared with the caller": func(t *testing.T, r *rig) {
		k := []byte("key")
		v := []byte("value")
		require.NoError(t, r.db.Put(k, v))
		clear(k)
		clear(v)
		for range 2 {
			got, err := r.db.Get([]byte("key"))
			require.NoError(t, err)
			clear(got[:cap(got)])
			require.Equal(t, "value", r.get("key"))
			r.reopen()
		}
	},

	"an empty key is refused": func(t *testing.T, r *rig) {
		_, err := r.db.Get(nil)
		require.ErrorIs(t, err, r.ErrEmptyKey)
		require.ErrorIs(t, r.db.Put([]byte{}, []byte("v")), r.ErrEmptyKey)
		require.ErrorIs(t, r.db.Delete(nil), r.ErrEmptyKey)
	},

	"past a limit nothing changes": func(t *testing.T, r *rig) {
		r.put("a", "old")
		require.ErrorIs(t, r.db.Put(make([]byte, 64<<10+1), nil), r.ErrTooLarge)
		require.ErrorIs(t, r.db.Delete(make([]byte, 64<<10+1)), r.ErrTooLarge)
		require.ErrorIs(t, r.db.Put([]byte("a"), make([]byte, 64<<20+1)), r.ErrTooLarge)
		r.put("b", "new")
		r.reopen()
		require.Equal(t, "old", r.get("a"))
	},

	"after Close everything is ErrClosed": func(t *testing.T, r *rig) {
		require.NoError(t, r.db.Close())
		_, err := r.db.Get([]byte("a"))
		require.ErrorIs(t, err, r.ErrClosed)
		require.ErrorIs(t, r.db.Put([]byte("a"), nil), r.ErrClosed)
		require.ErrorIs(t, r.db.Delete([]byte("a")), r.ErrClosed)
		require.ErrorIs(t, r.db.Sync(), r.ErrClosed)
		require.NoError(t, r.db.Close())
	},

	"Close racing with use gives a right answer or ErrClosed": func(t *testing.T, r *rig) {
		const clients = 4
		var group errgroup.Group
		acked := make([]int, clients)
		warm := make(chan struct{}, 2*clients)
		for c := range clients {
			group.Go(func() error {
				defer func() { warm <- struct{}{} }()
				for i := 1; ; i++ {
					if i == 50 {
						warm <- struct{}{}
					}
					k := []byte(key(c))
					v := strconv.Itoa(i)
					if err := r.db.Put(k, []byte(v)); err != nil {
						return ignore(err, r.ErrClosed)
					}
					acked[c] = i
					if got, err := r.db.Get(k); err != nil {
						return ignore(err, r.ErrClosed)
					} else if string(got) != v {
						return fmt.Errorf("wrote %s and read back %s", v, got)
					}
				}
			})
		}
		for range clients {
			<-warm
		}
		require.NoError(t, r.db.Close())
		require.NoError(t, group.Wait())
		r.open()
		for c := range clients {
			require.Equal(t, strconv.Itoa(acked[c]), r.get(key(c)), "a write refused with ErrClosed must leave no trace")
		}
	},
}

func ignore(err, expected error) error {
	if errors.Is(err, expected) {
		return nil
	}
	return err
}

// Largest checks that the limits are inclusive, with a key and a value of
// exactly the largest size.
func Largest(t *testing.T, e Engine) {
	r := newRig(t, e, false)
	k := make([]byte, 64<<10)
	v := make([]byte, 64<<20)
	v[len(v)-1] = 7
	require.NoError(t, r.db.Put(k, v))
	r.reopen()
	got, err := r.db.Get(k)
	require.NoError(t, err)
	require.Equal(t, len(v), len(got))
	require.EqualValues(t, 7, got[len(got)-1])
}
