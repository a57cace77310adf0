package crashlab

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// damage runs a workload to its clean Close, and returns an experiment for each
// byte flipped, each file cut short at each length, and each file removed.
func (l *lab) damage(seed uint64) (experiments []experiment, err error) {
	w := newWorkload(l.subject, seed)
	if err := w.run(l.sabotage); err != nil {
		return nil, err
	}
	names, err := w.disk.List(dir)
	if err != nil {
		return nil, err
	}
	at := 0
	for _, name := range names {
		path := filepath.Join(dir, name)
		data, err := vfs.ReadFile(w.disk, path)
		if err != nil {
			return nil, err
		}
		add := func(way int, story string, harm func(*simdisk.Disk) error) {
			c := Case{Sweep: Damage, Workload: seed, At: at, Way: way}
			experiments = append(experiments, experiment{c, func() *Failure { return l.damaged(c, w, name, story, harm) }})
		}
		at++
		add(0, "is removed", func(d *simdisk.Disk) error { return d.Remove(path) })
		for i := range data {
			at++
			add(0, fmt.Sprint("has a bit flipped in byte ", i), func(d *simdisk.Disk) error {
				return d.Edit(path, func(data []byte) []byte { data[i] ^= 1 << (i % 8); return data })
			})
			add(1, fmt.Sprintf("is cut to %d bytes", i), func(d *simdisk.Disk) error {
				return d.Edit(path, func(data []byte) []byte { return data[:i] })
			})
		}
	}
	return experiments, nil
}

func (l *lab) damaged(c Case, w *workload, name, story string, harm func(*simdisk.Disk) error) *Failure {
	disk := w.disk.AfterCrash(simdisk.Loss{Data: simdisk.DataKept, Names: simdisk.NamesKept})
	got, err := state{}, harm(disk)
	if err == nil {
		got, err = l.look(disk)
	}
	if err == nil && got == w.latest() || errors.Is(err, l.subject.ErrCorrupt) && strings.Contains(err.Error(), name) {
		return nil
	}
	return &Failure{
		Case: c, Story: []string{fmt.Sprintf("After a clean Close, %s %s.", name, story)},
		Problem: "damage gave neither the right answers nor ErrCorrupt with the file's name",
		promise: w.promise, survived: outcome(got, err),
	}
}
