package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// world is the value of each of four keys, with "" for none.
type world [4]string

// An access is one step of a transaction: a read, with what it gave, or a write.
type access struct {
	key     int
	value   string
	isWrite bool
}

// serial is what the engine has to look like: one transaction at a time, each
// at some instant between its call and its return.
var serial = porcupine.Model{
	Init: func() any { return world{} },
	Step: func(state, input, _ any) (bool, any) {
		w := state.(world)
		for _, a := range input.([]access) {
			if a.isWrite {
				w[a.key] = a.value
			} else if w[a.key] != a.value {
				return false, state
			}
		}
		return true, w
	},
}

type reader interface {
	getter
	iterable
}

// A stresser is one goroutine's part in the stress test.
type stresser struct {
	db       *engine.DB
	random   *rand.Rand
	name     string // of the transaction, and so of the values that it writes
	accesses []access
}

func (s *stresser) read(from reader) error {
	runtime.Gosched() // invite others in between the steps
	k := s.random.IntN(len(world{}))
	if s.random.IntN(3) > 0 {
		value, err := from.Get([]byte{byte(k)})
		if errors.Is(err, engine.ErrNotFound) {
			err = nil
		}
		s.accesses = append(s.accesses, access{key: k, value: string(value)})
		return err
	}
	var seen world
	it := from.NewIterator([]byte{byte(k)}, nil)
	for key, value := range it.All() {
		seen[key[0]] = string(value)
	}
	for ; k < len(seen); k++ {
		s.accesses = append(s.accesses, access{key: k, value: seen[k]})
	}
	return it.Close()
}

func (s *stresser) write(to writer) error {
	runtime.Gosched()
	a := access{key: s.random.IntN(len(world{})), isWrite: true}
	if s.random.IntN(4) > 0 {
		a.value = s.name
	}
	s.accesses = append(s.accesses, a)
	if a.value == "" {
		return to.Delete([]byte{byte(a.key)})
	}
	return to.Put([]byte{byte(a.key)}, []byte(a.value))
}

func (s *stresser) transact(txn anyTxn) (err error) {
	defer txn.Rollback()
	for i := 0; i < 3 && err == nil; i++ {
		if s.random.IntN(3) < i+1 {
			err = s.write(txn)
		} else {
			err = s.read(txn)
		}
	}
	if err != nil {
		return err
	}
	return txn.Commit()
}

func (s *stresser) doSomething(ctx context.Context) error {
	switch s.random.IntN(7) {
	case 0:
		return s.transact(s.db.Begin())
	case 1:
		return s.transact(s.db.BeginWaiting(ctx))
	case 2, 3:
		return s.transact(s.db.BeginOptimistic())
	case 4:
		return s.write(s.db)
	case 5:
		return s.read(s.db)
	default:
		snapshot := s.db.GetSnapshot()
		defer snapshot.Release()
		return errors.Join(s.read(snapshot), s.read(snapshot))
	}
}

func TestEverythingTogetherIsSerializable(t *testing.T) {
	opts := tiny
	opts.MemtableSize = 1 << 10
	r := newRig(t, opts)
	var clock atomic.Int64
	var clients errgroup.Group
	histories := make([][]porcupine.Operation, 5)
	for id := range histories {
		clients.Go(func() error {
			s := &stresser{db: r.DB, random: rand.New(rand.NewPCG(uint64(id), 7))}
			for i := range 500 {
				s.name = fmt.Sprint(id, "-", i)
				s.accesses = nil
				call := clock.Add(1)
				if err := s.doSomething(t.Context()); err == nil {
					histories[id] = append(histories[id], porcupine.Operation{ClientId: id, Input: s.accesses, Call: call, Return: clock.Add(1)})
				} else if !errors.Is(err, engine.ErrConflict) {
					return err
				}
			}
			return nil
		})
	}
	r.must(clients.Wait())
	require.True(t, porcupine.CheckOperations(serial, slices.Concat(histories...)), "no serial order explains what was read")
	require.Positive(t, r.Stats().Compactions)
	require.Zero(t, r.Stats().Pinned)
	r.requireNoLocks()
}
