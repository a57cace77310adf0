package anomalies

import (
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/simdisk"
)

// withFullDisk adds the command DISK FULL, which makes the next write to a WAL fail.
func withFullDisk(open shell.Opener) shell.Opener {
	return func(env shell.Env) (*shell.Machine, error) {
		machine, err := open(env)
		if err != nil {
			return nil, err
		}
		machine.Add(demo.Action("DISK FULL", func() error {
			env.Sim.FailNext(simdisk.Write, ".wal", simdisk.ErrFull)
			return nil
		}))
		return machine, nil
	}
}
