//go:build !linux

package limit

import "os/exec"

// dieWithParent does nothing, since only Linux has a setting for it. Ctrl-C still
// stops the command, through its context.
func dieWithParent(*exec.Cmd) {}
