package engine_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// A testQueue is a commit queue whose leaders stop in writeGroup, until the test lets them go on.
type testQueue struct {
	engine.QueueUnderTest
	t       *testing.T
	results chan error

	mu     sync.Mutex
	groups []string // Each group is described like "B C".
}

func newTestQueue(t *testing.T, trace func(engine.Event)) *testQueue {
	q := &testQueue{t: t, results: make(chan error)}
	q.QueueUnderTest = engine.NewQueueUnderTest(q.writeGroup, trace)
	t.Cleanup(func() { close(q.results) })
	return q
}

func (q *testQueue) writeGroup(names []string) error {
	q.mu.Lock()
	q.groups = append(q.groups, strings.Join(names, " "))
	q.mu.Unlock()
	return <-q.results
}

func (q *testQueue) start(name string) *waittest.Call {
	return waittest.Start(func() error { return q.Submit(name) })
}

// finishGroup lets the leader's writeGroup return.
func (q *testQueue) finishGroup(result error) {
	q.results <- result
	synctest.Wait()
}

// requireGroups checks which groups have been passed to writeGroup so far.
func (q *testQueue) requireGroups(want []string, promise string) {
	q.t.Helper()
	q.mu.Lock()
	defer q.mu.Unlock()
	require.Equal(q.t, want, q.groups, promise)
}

func TestACommitThatFindsNoLeaderIsWrittenAtOnce(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		q := newTestQueue(t, nil)
		a := q.start("A")
		q.requireGroups([]string{"A"}, "a commit must not wait for company")
		require.ErrorIs(t, a.Result(), waittest.ErrStillWaiting, "submit must not return before writeGroup has")
		q.finishGroup(nil)
		require.NoError(t, a.Result())

		b := q.start("B")
		q.requireGroups([]string{"A", "B"}, "the next commit must find the queue empty and without a leader")
		q.finishGroup(simdisk.ErrIO)
		require.ErrorIs(t, b.Result(), simdisk.ErrIO, "submit must return the error of writeGroup")
	})
}

func TestAllWhoHaveWaitedMakeUpTheNextGroup(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		q := newTestQueue(t, nil)
		a := q.start("A")
		second := []*waittest.Call{q.start("B"), q.start("C"), q.start("D")}
		q.requireGroups([]string{"A"}, "there must be only one leader at a time")

		q.finishGroup(nil)
		require.NoError(t, a.Result(), "a leader must return after its own group")
		third := []*waittest.Call{q.start("E"), q.start("F")}
		q.requireGroups([]string{"A", "B C D"}, "a group must have all who waited, in their order of arrival")
		require.Equal(t, 3, q.LastGroupSize(), "lastGroupSize")
		requireResults(t, second, waittest.ErrStillWaiting, "nobody may return while their group is being written")

		q.finishGroup(nil)
		requireResults(t, second, nil, "all of a group must return when it is written, even if the next leader is busy")
		requireResults(t, third, waittest.ErrStillWaiting, "those who came during a write were not part of it")
		q.requireGroups([]string{"A", "B C D", "E F"}, "those who came during a write must make up the next group")

		q.finishGroup(nil)
		requireResults(t, third, nil, "the last group must return too")
		q.requireGroups([]string{"A", "B C D", "E F"}, "no commit may be written twice, and no group may be empty")
	})
}

func requireResults(t *testing.T, calls []*waittest.Call, want error, promise string) {
	t.Helper()
	for _, call := range calls {
		require.ErrorIs(t, call.Result(), want, promise)
	}
}

func TestEachCommitGetsTheResultOfItsOwnGroup(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		q := newTestQueue(t, nil)
		a := q.start("A")
		second := []*waittest.Call{q.start("B"), q.start("C"), q.start("D")}
		q.finishGroup(nil)
		e := q.start("E")

		q.finishGroup(simdisk.ErrIO)
		requireResults(t, second, simdisk.ErrIO, "a group's error must reach its followers too")
		q.requireGroups([]string{"A", "B C D", "E"}, "a leader that has failed must make way for the next")

		q.finishGroup(nil)
		require.NoError(t, a.Result(), "the commit before the failed group")
		require.NoError(t, e.Result(), "the commit after the failed group")
	})
}

// The trace stops A just after it has joined the queue. So B leads, and takes A along.
func TestACommitThatIsWrittenBeforeItLooksForALeaderJustReturns(t *testing.T) {
	for _, nextLeaderIsBusy := range []bool{false, true} {
		waittest.Bubble(t, func(t *testing.T) {
			ctx, resumeA := context.WithCancel(t.Context())
			defer resumeA()
			var joined atomic.Int64
			q := newTestQueue(t, func(event engine.Event) {
				_, isJoin := event.(engine.QueueEvent)
				if isJoin && joined.Add(1) == 1 {
					<-ctx.Done()
				}
			})
			a := q.start("A")
			q.start("B")
			want := []string{"A B"}
			q.requireGroups(want, "trace.queued must come after join, and before waitForTurn")
			q.finishGroup(simdisk.ErrIO)
			if nextLeaderIsBusy {
				q.start("C")
				want = append(want, "C")
			}

			resumeA()

			require.ErrorIs(t, a.Result(), simdisk.ErrIO, "a commit that is done must return its group's result at once")
			q.requireGroups(want, "a commit that is done must not lead")
		})
	}
}

func TestALeaderTellsTheTraceHowLargeItsGroupIs(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		var sizes []int
		q := newTestQueue(t, func(event engine.Event) {
			if group, ok := event.(engine.GroupEvent); ok {
				sizes = append(sizes, group.Commits)
			}
		})
		q.start("A")
		q.start("B")
		q.start("C")
		q.finishGroup(nil)

		require.Equal(t, []int{1, 2}, sizes, "trace.leading must come before each writeGroup")
	})
}

func TestTheTraceAndTheWriteRunInOrderAndWithoutTheMutex(t *testing.T) {
	var q engine.QueueUnderTest
	var steps []string
	note := func(step string) {
		if q.Mutex().TryLock() {
			q.Mutex().Unlock()
		} else {
			step += " with q.mu held"
		}
		steps = append(steps, step)
	}
	write := func([]string) error {
		note("writeGroup")
		return nil
	}
	q = engine.NewQueueUnderTest(write, func(event engine.Event) { note(fmt.Sprintf("%T", event)) })

	require.NoError(t, q.Submit("A"))

	require.Equal(t, []string{"engine.QueueEvent", "engine.GroupEvent", "writeGroup"}, steps, "the steps of a commit that is alone")
}

func TestAGroupHasNoLargestSize(t *testing.T) {
	const commits = 1100
	waittest.Bubble(t, func(t *testing.T) {
		q := newTestQueue(t, nil)
		q.start("A")
		name := strings.Repeat("x", 4<<10)
		for range commits {
			q.start(name)
		}

		q.finishGroup(nil)

		require.Equal(t, commits, q.LastGroupSize(), "the leader must take all that are waiting, with 4 KiB each")
	})
}

func TestEachStepOfTheCommitQueueTakesItsMutex(t *testing.T) {
	q := engine.NewQueueUnderTest(nil, nil)
	steps, describe := q.LeaderSteps()
	for _, step := range steps {
		before := describe()
		q.Mutex().Lock()
		isWaiting, done := waittest.StartUntilItWaits(step.Run)
		meanwhile := describe()
		q.Mutex().Unlock()
		<-done

		require.True(t, isWaiting, "%s must take q.mu", step.Name)
		require.Equal(t, before, meanwhile, "%s must change nothing until it has q.mu", step.Name)
	}
}

func TestEachStepOfTheCommitQueueHoldsItsMutexUntilItIsDone(t *testing.T) {
	q := engine.NewQueueUnderTest(nil, nil)
	steps, describe := q.LeaderSteps()
	for _, step := range steps {
		var atUnlock string
		waittest.AtFirstUnlock(q.Mutex(), step.Run, func() { atUnlock = describe() })

		require.Equal(t, describe(), atUnlock, "%s must have made all its changes when it lets go of q.mu", step.Name)
	}
}
