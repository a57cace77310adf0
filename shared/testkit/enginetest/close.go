package enginetest

import (
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

// Closing checks what the other methods do during Close and after it.
func Closing(t *testing.T, e Engine) {
	run(t, e, "after Close everything is ErrClosed", func(t *testing.T, f *fixture) {
		f.close()

		_, err := f.db.Get([]byte("a"))
		require.ErrorIs(t, err, f.ErrClosed)
		require.ErrorIs(t, f.db.Put([]byte("a"), nil), f.ErrClosed)
		require.ErrorIs(t, f.db.Delete([]byte("a")), f.ErrClosed)
		require.ErrorIs(t, f.db.Sync(), f.ErrClosed)
		require.NoError(t, f.db.Close(), "a second Close does nothing")
	})

	run(t, e, "Close racing with use gives a right answer or ErrClosed", func(t *testing.T, f *fixture) {
		// Each client has a head start, so that Close finds them all busy.
		const headStart = 50
		clients := make([]*countingClient, 4)
		var busy sync.WaitGroup
		var closed atomic.Bool
		var group errgroup.Group
		for i := range clients {
			client := &countingClient{db: f.db, key: numberedKey(i)}
			clients[i] = client
			busy.Add(1)
			group.Go(func() error {
				err := client.countTo(headStart)
				busy.Done()
				if err != nil {
					return err
				}

				err = client.countUntil(&closed)
				if errors.Is(err, f.ErrClosed) {
					return nil
				}
				return err
			})
		}

		busy.Wait()
		closeErr := f.db.Close()
		closed.Store(true)
		require.NoError(t, group.Wait())
		require.NoError(t, closeErr)

		f.open()
		for _, client := range clients {
			want := strconv.Itoa(client.acknowledged)
			require.Equal(t, want, f.get(client.key), "a write refused with ErrClosed must leave no trace")
		}
	})
}

// A countingClient writes 1, 2, 3 and so on to its key, and reads each back.
type countingClient struct {
	db           DB
	key          string
	acknowledged int // the last number whose Put succeeded
}

// countTo goes on until it has written last, or until the first error.
func (c *countingClient) countTo(last int) error {
	for c.acknowledged < last {
		value := strconv.Itoa(c.acknowledged + 1)
		if err := c.db.Put([]byte(c.key), []byte(value)); err != nil {
			return err
		}
		c.acknowledged++

		got, err := c.db.Get([]byte(c.key))
		if err != nil {
			return err
		}
		if string(got) != value {
			return fmt.Errorf("wrote %s and read back %s", value, got)
		}
	}
	return nil
}

// countUntil goes on until the first error. That has to come, at the latest, with
// the first write that begins after closed has become true.
func (c *countingClient) countUntil(closed *atomic.Bool) error {
	for {
		wasClosed := closed.Load()
		if err := c.countTo(c.acknowledged + 1); err != nil {
			return err
		}
		if wasClosed {
			return errors.New("a Put and a Get succeeded after Close had returned")
		}
	}
}
