package engine_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/testkit/waittest"
)

// A modelCommit is a call of submit, and what the rules say about it.
type modelCommit struct {
	name      string
	call      *waittest.Call
	result    error // ErrStillWaiting until its group has been written
	isStopped bool  // whether it is held up in trace.queued
	resume    func()
}

// A queueRun makes random steps on a commit queue, and checks each against a model.
type queueRun struct {
	*testQueue
	stopNext chan context.Context // The next commit stops in trace.queued until this ends.

	commits []*modelCommit
	waiting []*modelCommit
	writing []*modelCommit
	written []string
	steps   callList
}

func (r *queueRun) trace(event engine.Event) {
	_, isJoin := event.(engine.QueueEvent)
	if isJoin {
		ctx := <-r.stopNext
		<-ctx.Done()
	}
}

func (r *queueRun) arrive(wantsSync, isStopped bool) {
	ctx, resume := context.WithCancel(r.t.Context())
	c := &modelCommit{name: fmt.Sprint(len(r.commits) + 1), result: waittest.ErrStillWaiting, isStopped: isStopped, resume: resume}
	r.steps = append(r.steps, fmt.Sprintf("%s arrives (sync: %v, stops in trace.queued: %v)", c.name, wantsSync, isStopped))
	if !isStopped {
		resume()
	}
	submit := r.SubmitUnsynced
	if wantsSync {
		submit = r.Submit
	}
	r.stopNext <- ctx
	c.call = waittest.Start(func() error { return submit(c.name) })
	require.Empty(r.t, r.stopNext, "every commit must call trace.queued, %v", r.steps)
	r.commits = append(r.commits, c)
	r.waiting = append(r.waiting, c)
}

func (r *queueRun) finish(fails bool) {
	var result error
	if fails {
		result = fmt.Errorf("the error of group %d", len(r.written))
	}
	r.steps = append(r.steps, fmt.Sprint("writeGroup returns ", result))
	r.finishGroup(result)
	for _, c := range r.writing {
		c.result = result
	}
	r.writing = nil
}

// compare lets the model start a group if it can, and then checks the queue against it.
func (r *queueRun) compare() {
	synctest.Wait()
	var names []string
	canLead := false
	for _, c := range r.waiting {
		names = append(names, c.name)
		canLead = canLead || !c.isStopped
	}
	if canLead && r.writing == nil {
		r.writing = r.waiting
		r.waiting = nil
		r.written = append(r.written, strings.Join(names, " "))
		require.Equal(r.t, len(names), r.LastGroupSize(), "lastGroupSize, %v", r.steps)
	}

	r.requireGroups(r.written, "the groups, "+r.steps.String())
	for _, c := range r.commits {
		want := c.result
		if c.isStopped {
			want = waittest.ErrStillWaiting
		}
		require.ErrorIs(r.t, c.call.Result(), want, "the result of commit %s, %v", c.name, r.steps)
	}
}

func TestRandomCommitsKeepThePromisesOfTheQueue(t *testing.T) {
	for seed := range uint64(25) {
		waittest.Bubble(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 4))
			run := &queueRun{stopNext: make(chan context.Context, 1)}
			run.testQueue = newTestQueue(t, run.trace)

			for range 25 {
				choice := random.IntN(3)
				switch {
				case choice == 0 && run.writing != nil:
					run.finish(random.IntN(2) == 0)
				case choice == 1 && len(run.commits) > 0:
					c := run.commits[random.IntN(len(run.commits))]
					run.steps = append(run.steps, c.name+" goes on, if it was stopped")
					c.isStopped = false
					c.resume()
				default:
					run.arrive(random.IntN(2) == 0, random.IntN(3) == 0)
				}
				run.compare()
			}
		})
	}
}
