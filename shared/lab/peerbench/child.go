package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
)

// runInChild runs a trial in a new process, so that no engine inherits another's
// heap. The child is this program again, and prints its Result as JSON.
func runInChild[Result float64 | largeFillResult](t trial) (Result, error) {
	var result Result
	self, err := os.Executable()
	if err != nil {
		return result, err
	}

	child := exec.Command(self,
		"--child", t.name,
		"--engines", t.engine.name,
		"--dir", t.dir,
		"--keys", strconv.Itoa(t.keys),
		"--profile", t.profileDir,
	)
	child.Stderr = os.Stderr
	out, err := child.Output()
	if err != nil {
		return result, fmt.Errorf("%s on %s: %w", t.name, t.engine.name, err)
	}

	err = json.Unmarshal(out, &result)
	return result, err
}

// runAsChild is the other side of runInChild.
func runAsChild(opts options) error {
	t := trial{
		name:       opts.child,
		engine:     opts.engines[0],
		dir:        opts.dir,
		keys:       opts.keys,
		profileDir: opts.profile,
	}
	out := json.NewEncoder(os.Stdout)

	if t.name == largeFillName {
		result, err := largeFill(t)
		if err != nil {
			return err
		}
		return out.Encode(result)
	}

	for _, w := range allWorkloads {
		if w.name == t.name {
			figure, err := w.run(t)
			if err != nil {
				return err
			}
			return out.Encode(figure)
		}
	}
	return fmt.Errorf("there is no workload %q", t.name)
}
