package shell

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"

	"example.com/terrace/shared/shell/script"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

var errRealDisk = errors.New("only the simulated disk can be harmed; start the shell with --sim")

// crash is the CRASH command: everything that was not synced is lost.
func (r *Runner) crash(*Call) Result {
	if r.cfg.Sim == nil {
		return Done(errRealDisk)
	}
	return r.reboot(r.cfg.Sim.Crash(simdisk.Loss{}), "power cut")
}

// proceedOrCrash is proceed, except that it carries out CRASH DURING: at the
// command's first sync, half of the bytes have landed and the power fails.
func (r *Runner) proceedOrCrash(t *task) (why string, blocked bool) {
	if !t.step.crash {
		return r.proceed(t)
	}
	disk := r.cfg.Sim
	var left *simdisk.Disk
	disk.OnNext(simdisk.Sync, "", func() error {
		left = disk.Crash(simdisk.Loss{Data: simdisk.DataHalved})
		return nil
	})
	why, blocked = r.proceed(t)
	disk.SetHook(nil)
	switch {
	case left != nil:
		t.result = r.reboot(left, "power cut with half of the bytes written")
	case !blocked && t.result.Kind != Error:
		t.result = r.reboot(disk.Crash(simdisk.Loss{}), "it synced nothing; power cut after it")
	}
	return why, blocked
}

func (r *Runner) reboot(disk *simdisk.Disk, what string) Result {
	if open := len(r.openClients()) + len(r.waiting); open > 0 {
		what += ", which ended " + Count(open, "client")
	}
	_ = r.Close() // it only frees memory: the old disk has no power
	r.cfg.Sim = disk
	return r.reopen(what)
}

func (r *Runner) reopen(what string) Result {
	if err := r.open(); err != nil {
		return Done(fmt.Errorf("%s; %w", what, err))
	}
	return Result{Kind: OK, Remark: what + "; reopened"}
}

// corrupt is the CORRUPT command. It overwrites text with other, or flips a
// bit of text, or flips a bit in the middle of the largest data file.
func (r *Runner) corrupt(call *Call) Result {
	if r.cfg.Sim == nil {
		return Done(errRealDisk)
	}
	text := call.Arg(0)
	other := call.Arg(1)
	if other != nil && len(other) != len(text) {
		return Refuse("damage keeps a file's length; give two texts of the same length")
	}
	path, offset, err := r.findOnDisk(text)
	if err != nil {
		return Done(err)
	}
	if err := r.Close(); err != nil {
		return Done(err)
	}
	err = r.cfg.Sim.Edit(path, func(data []byte) []byte {
		if copy(data[offset:], other) == 0 {
			data[offset] ^= 1
		}
		return data
	})
	if err != nil {
		return Done(err)
	}
	return r.reopen(fmt.Sprintf("changed %s at offset %d", filepath.Base(path), offset))
}

// findOnDisk looks through the logs and tables for the last place that holds
// text. With no text it gives the middle of the largest of them.
func (r *Runner) findOnDisk(text []byte) (path string, offset int, err error) {
	names, err := r.cfg.Sim.List(r.cfg.Dir)
	if err != nil {
		return "", 0, err
	}
	for _, name := range names {
		if ext := filepath.Ext(name); ext != ".wal" && ext != ".sst" {
			continue
		}
		file := filepath.Join(r.cfg.Dir, name)
		data, err := vfs.ReadFile(r.cfg.Sim, file)
		if err != nil {
			return "", 0, err
		}
		if at := bytes.LastIndex(data, text); len(text) > 0 && at >= 0 {
			path = file
			offset = at
		} else if len(text) == 0 && len(data)/2 > offset {
			path = file
			offset = len(data) / 2
		}
	}
	if path == "" {
		return "", 0, fmt.Errorf("no log or table holds %s; PUT something first, then name its value", script.Brief(text))
	}
	return path, offset, nil
}
