package iterator_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// A trial has the inner iterators of one merge or chain. It counts what is asked of them,
// and makes one of those requests fail.
type trial struct {
	moves      int
	valuesRead int
	opens      []int // the segments that the last move has opened

	failingRequest int  // which move or read fails, counted from 1; none if it is 0
	stopsAtOnce    bool // whether an iterator that fails to read a value is invalid at once
	hasFailed      bool
	misuse         string // a rule that the merge or the chain has broken
}

// failsNow reports whether the request that has just been counted is the one to fail.
func (tr *trial) failsNow() bool {
	fails := tr.moves+tr.valuesRead == tr.failingRequest
	tr.hasFailed = tr.hasFailed || fails
	return fails
}

// A trialIterator is one of a trial's inner iterators.
type trialIterator struct {
	*tableLike
	trial  *trial
	firsts int
	isLeft bool // whether the chain has opened another segment since
}

func (it *trialIterator) move(move func()) {
	it.checkNotLeft()
	it.trial.moves++
	if it.trial.failsNow() {
		it.err = errBroken
	}
	move()
}

func (it *trialIterator) First() {
	it.firsts++
	it.move(it.tableLike.First)
}

func (it *trialIterator) Next() { it.move(it.tableLike.Next) }

func (it *trialIterator) Key() keys.Internal {
	it.checkNotLeft()
	if !it.Valid() {
		it.trial.misuse = "Key was called on an iterator that is not valid"
		return keys.Internal{}
	}
	return it.tableLike.Key()
}

func (it *trialIterator) Value() []byte {
	it.checkNotLeft()
	it.trial.valuesRead++
	if it.trial.failsNow() {
		it.err = errBroken
		it.stopped = it.trial.stopsAtOnce
		return nil
	}
	return it.tableLike.Value()
}

func (it *trialIterator) checkNotLeft() {
	if it.isLeft {
		it.trial.misuse = "a segment was used after another had been opened"
	}
}

// sortedEntries returns entries with awkward keys, which may have the same sequence number.
func sortedEntries(random *rand.Rand, count int) []keys.Entry {
	users := []string{"\x00", "a", "a\x00", "ab", "\xff", strings.Repeat("\xff", 300)}
	seqs := []keys.Seq{1, 2, 256, 1 << 32, keys.Latest}
	var entries []keys.Entry
	for i := range count {
		user := []byte(users[i*len(users)/count])
		key := keys.New(user, seqs[random.IntN(len(seqs))], []record.Kind{record.Put, record.Delete}[random.IntN(2)])
		entries = append(entries, keys.Entry{Key: key, Value: fmt.Appendf(nil, "%.2q %x", user, key.Trailer)})
	}
	slices.SortFunc(entries, func(a, b keys.Entry) int { return keys.Compare(a.Key, b.Key) })
	return slices.CompactFunc(entries, func(a, b keys.Entry) bool { return keys.Compare(a.Key, b.Key) == 0 })
}

// play makes calls on an iterator: F is First, N is Next and V is Value. After each, the iterator
// must be at the right entry of want, or have stopped if the trial has failed. checkWork is called
// after each move that has not failed, with the number of inner moves that it took.
func (tr *trial) play(t *testing.T, it iterator.Iterator, want []keys.Entry, calls, input string, checkWork func(call rune, place, moves int)) {
	t.Helper()
	place := len(want)
	valuesAsked := 0
	for i, call := range calls {
		movesBefore := tr.moves
		tr.opens = nil
		var value []byte
		switch {
		case call == 'F':
			it.First()
			place = 0
		case call == 'N':
			it.Next()
			place = min(place+1, len(want))
		case it.Valid() && !tr.hasFailed:
			value = it.Value()
			valuesAsked++
		}

		problem := tr.misuse
		switch {
		case problem != "":
		case tr.valuesRead > valuesAsked:
			problem = "a value was read that nobody had asked for"
		case tr.hasFailed:
			if !errors.Is(it.Err(), errBroken) || value != nil || (call != 'V' && it.Valid()) {
				problem = fmt.Sprintf("expected the failure, got Valid %v, Err %v and the value %q", it.Valid(), it.Err(), value)
			}
		case it.Err() != nil || it.Valid() != (place < len(want)):
			problem = fmt.Sprintf("expected no error and Valid %v, got Err %v and Valid %v", place < len(want), it.Err(), it.Valid())
		case it.Valid() && keys.Compare(want[place].Key, it.Key()) != 0:
			problem = fmt.Sprintf("expected %.8q with the trailer %#x, got %.8q with %#x", want[place].Key.User, want[place].Key.Trailer, it.Key().User, it.Key().Trailer)
		case it.Valid() && call == 'V' && !bytes.Equal(want[place].Value, value):
			problem = fmt.Sprintf("expected the value %q, got %q", want[place].Value, value)
		}
		if problem != "" {
			t.Fatalf("%s, after the calls %s (F is First, N is Next, V is Value), with inner request %d failing (0 is none): %s", input, calls[:i+1], tr.failingRequest, problem)
		}
		if call != 'V' && !tr.hasFailed {
			checkWork(call, place, tr.moves-movesBefore)
		}
	}
}

// randomCalls returns calls for play. They walk to the end and beyond, and start again from here and there.
func randomCalls(random *rand.Rand, entryCount int) string {
	calls := "N"
	for _, steps := range []int{random.IntN(entryCount + 1), 0, entryCount + 2, 1} {
		calls += "F" + strings.Repeat("V", random.IntN(2))
		for range steps {
			calls += "N" + strings.Repeat("V", random.IntN(3))
		}
	}
	return calls + "FN"
}

// withEachFailure runs a trial with no failure, and then one for each of that trial's requests, if they are few.
func withEachFailure(run func(tr *trial)) {
	whole := &trial{}
	run(whole)
	requests := whole.moves + whole.valuesRead
	for failing := 1; failing <= requests && requests < 100; failing++ {
		run(&trial{failingRequest: failing})
		run(&trial{failingRequest: failing, stopsAtOnce: true})
	}
}

func TestAMergeAgreesWithASortedSliceAndStopsAtAnyFailure(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, childCount := range []int{1, 1, 2, 2, 2, 3, 3, 4, 70} {
		var want []keys.Entry
		var hands [][]keys.Entry
		var sizes []int
		for range childCount {
			hand := sortedEntries(random, random.IntN(5)+6/childCount)
			hands = append(hands, hand)
			sizes = append(sizes, len(hand))
			want = append(want, hand...)
		}
		slices.SortFunc(want, func(a, b keys.Entry) int { return keys.Compare(a.Key, b.Key) })
		calls := randomCalls(random, len(want))
		input := fmt.Sprintf("a merge of children with %v entries", sizes)

		withEachFailure(func(tr *trial) {
			var children []iterator.Iterator
			for _, hand := range hands {
				children = append(children, &trialIterator{tableLike: likeATable(hand...), trial: tr})
			}
			tr.play(t, merge(children...), want, calls, input, func(call rune, _, moves int) {
				if (call == 'F' && moves != childCount) || (call == 'N' && moves > 1) {
					t.Fatalf("%s: First must move each child once, and Next only one, but %c made %d moves", input, call, moves)
				}
			})
		})
	}
}

func TestAChainAgreesWithASortedSliceAndStopsAtAnyFailure(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, sizes := range [][]int{{0}, {1}, {3}, {0, 0}, {1, 1, 1}, {2, 0, 0, 0, 1}, {0, 2, 2, 0}, {1, 3, 0, 1}} {
		var want []keys.Entry
		var segmentAt []int // for each entry, and then for the end
		for i, size := range sizes {
			for range size {
				want = append(want, putValue("k", keys.Seq(100-len(want)), fmt.Sprint("value", len(want))))
				segmentAt = append(segmentAt, i)
			}
		}
		segmentAt = append(segmentAt, len(sizes)-1)
		calls := randomCalls(random, len(want))
		input := fmt.Sprintf("a chain of segments with %v entries", sizes)

		withEachFailure(func(tr *trial) {
			last := &trialIterator{}
			var s segments
			rest := want
			for i, size := range sizes {
				entries := rest[:size]
				rest = rest[size:]
				s = append(s, segment{open: func() iterator.Iterator {
					if tr.hasFailed {
						tr.misuse = "a segment was opened after a failure"
					}
					tr.opens = append(tr.opens, i)
					last.isLeft = true
					last = &trialIterator{tableLike: likeATable(entries...), trial: tr}
					return last
				}})
			}

			nextToOpen := len(sizes)
			tr.play(t, iterator.Chain(s), want, calls, input, func(call rune, place, _ int) {
				if call == 'F' {
					nextToOpen = 0
				}
				var wantOpens []int
				for ; nextToOpen <= segmentAt[place]; nextToOpen++ {
					wantOpens = append(wantOpens, nextToOpen)
				}
				if !slices.Equal(wantOpens, tr.opens) || last.firsts > 1 {
					t.Fatalf("%s: the move %c to entry %d must open the segments %v, and call First once on each; it opened %v, and the last has had %d calls of First", input, call, place, wantOpens, tr.opens, last.firsts)
				}
			})
		})
	}
}
