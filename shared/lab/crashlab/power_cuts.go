package crashlab

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/terrace/shared/simdisk"
)

var digits = regexp.MustCompile(`\d`)

// powerCuts runs a workload once, and returns an experiment for each different
// disk that a power cut could leave along the way.
func (l *lab) powerCuts(seed uint64) (experiments []experiment, ops []simdisk.Op, err error) {
	type sighting struct {
		disk    uint64
		durable int
	}
	w := newWorkload(l.subject, seed)
	seen := map[sighting]bool{}
	var history trace
	var work []string
	cutHere := func(next string) {
		if (len(ops)+1)%l.stride != 0 {
			return
		}
		for way := range losses {
			at := len(ops) + 1
			p := w.promise
			past := history.last()
			loss := lossFor(way, at)
			disk := w.disk.AfterCrash(loss)
			// Most operations, such as reads, leave the disk as it was.
			if s := (sighting{disk.Fingerprint(), p.durable}); !seen[s] {
				seen[s] = true
				story := fmt.Sprintf("The power is cut before operation %d, %s: %v.", at, next, loss)
				c := Case{Sweep: PowerCuts, Workload: seed, At: at, Way: way}
				experiments = append(experiments, experiment{c, func() *Failure { return l.powerCut(c, disk, p, story, past) }})
			}
		}
	}
	err = w.run(func(op simdisk.Op) error {
		cutHere(op.String())
		verdict := l.sabotage(op)
		history.add(len(ops)+1, op, verdict, w.doing)
		ops = append(ops, op)
		work = append(work, digits.ReplaceAllString(fmt.Sprintf("%s: %s %s", w.doing, op.Kind, filepath.Base(op.Path)), ""))
		return verdict
	})
	cutHere("the end")
	l.update(func(c *Counts) { c.work = work })
	return experiments, ops, err
}

// powerCut recovers from one power cut, and from more during that recovery.
func (l *lab) powerCut(c Case, disk *simdisk.Disk, p promise, story string, past []string) *Failure {
	type second struct {
		again int
		op    simdisk.Op
		disk  *simdisk.Disk
	}
	var seconds []second
	seen := map[uint64]bool{disk.Fingerprint(): true}
	again := 0
	failure := l.recover(disk, p, func(op simdisk.Op) {
		// A second cut is worth making wherever something is about to become durable.
		again++
		if op.Kind == simdisk.Sync || op.Kind == simdisk.SyncDir || op.Kind == simdisk.Remove {
			seconds = append(seconds, second{again, op, disk.AfterCrash(lossFor(c.At+c.Way+again, again))})
		}
	})

	if l.only != nil {
		seconds = slices.DeleteFunc(seconds, func(s second) bool { return s.again != l.only.Again })
		l.noSuchCase = failure == nil && l.only.Again != 0 && len(seconds) == 0
	} else if len(seconds) > l.secondCuts {
		random := rand.New(rand.NewPCG(uint64(c.At), uint64(c.Way)))
		random.Shuffle(len(seconds), func(i, j int) { seconds[i], seconds[j] = seconds[j], seconds[i] })
		seconds = seconds[:l.secondCuts]
	}
	stories := []string{story}
	for _, s := range seconds {
		if id := s.disk.Fingerprint(); failure == nil && !seen[id] {
			seen[id] = true
			failure = l.recover(s.disk, p, nil)
			if failure != nil {
				c.Again = s.again
				stories = append(stories, fmt.Sprintf("It is cut again before operation %d of the recovery, %v: %v.", s.again, s.op, lossFor(c.At+c.Way+s.again, s.again)))
			}
		}
	}
	if failure != nil {
		failure.Case = c
		failure.Story = stories
		failure.Trace = past
	}
	return failure
}
