package limit

import (
	"os/exec"
	"syscall"
)

// dieWithParent has the kernel stop the command if this program is killed.
func dieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
