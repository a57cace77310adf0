package crashlab

import (
	"errors"
	"fmt"
	"path/filepath"

	"example.com/terrace/shared/simdisk"
)

// A wreck is a disk after a power cut, on which every byte had been synced.
type wreck struct {
	promise
	disk      *simdisk.Disk
	newestLog string
	// vouched is the last commit from before the newest log was opened or begun.
	vouched int
}

// damageAfterCrash returns an experiment for each harm to a wreck.
func (l *lab) damageAfterCrash(seed uint64) (experiments []experiment, err error) {
	wreck, err := l.makeWreck(seed)
	if err != nil {
		return nil, err
	}
	all, err := harms(wreck.disk)
	for _, h := range all {
		c := Case{Sweep: DamageAfterCrash, Workload: seed, At: h.at, Way: h.way}
		experiments = append(experiments, experiment{c, func() *Failure { return l.damagedAfterCrash(c, wreck, h) }})
	}
	return experiments, err
}

// makeWreck runs a workload and then one more session: two writes, a chore, two
// more writes, and a power cut. Each seed takes the next chore in turn.
func (l *lab) makeWreck(seed uint64) (wreck, error) {
	w := newWorkload(l.subject, seed)
	if err := w.run(l.sabotage); err != nil {
		return wreck{}, err
	}
	if err := w.open(false); err != nil {
		return wreck{}, err
	}
	defer func() { _ = w.store.Close() }() // by then its disk is gone

	var result wreck
	result.vouched = w.durable
	firstLog := newestLog(w.disk)
	err := errors.Join(w.plainWrite(), w.plainWrite())
	chores := w.store.Chores
	if len(chores) > 0 {
		chore := chores[(seed-1)%uint64(len(chores))]
		err = errors.Join(err, chore.Do())
	}
	result.newestLog = newestLog(w.disk)
	if result.newestLog != firstLog {
		result.vouched = w.durable
	}
	err = errors.Join(err, w.plainWrite(), w.plainWrite())

	result.promise = w.promise
	result.disk = w.disk.Crash(simdisk.Loss{})
	return result, err
}

func newestLog(disk *simdisk.Disk) (newest string) {
	names, _ := disk.List(dir) // the workload has just used this directory
	for _, name := range names {
		if filepath.Ext(name) == ".wal" {
			newest = name
		}
	}
	return newest
}

// damagedAfterCrash allows for the one loss that no engine could notice: the
// end of the newest log, if it is damaged or cut off, looks like a torn write.
func (l *lab) damagedAfterCrash(c Case, w wreck, h harm) *Failure {
	p := w.promise
	if h.file == w.newestLog && h.isFlip {
		p.durable-- // each record but the last has a later one that vouches for it
	}
	if h.file == w.newestLog && h.isCut {
		p.durable = w.vouched
	}
	got, err := l.lookAfter(h, w.disk)
	if errors.Is(err, l.subject.ErrCorrupt) || (err == nil && p.allows(got)) {
		return nil
	}
	return &Failure{
		Case: c, Story: []string{fmt.Sprintf("After a power cut, %s %s.", h.file, h.story)},
		Problem: "damage to synced bytes gave neither the right answers nor ErrCorrupt",
		promise: w.promise, survived: outcome(got, err),
	}
}
