package limit

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// readings feeds a meter a reading for each second of a program that gets a share of one
// processor, until that has worked for as long as it needs. It returns the verdict.
func readings(share float64, needs time.Duration) error {
	now := time.Unix(0, 0)
	m := meter{limits: Limits{Time: 20 * time.Second, Memory: 1}, lastAt: now}
	var used usage
	for used.processor < needs {
		now = now.Add(time.Second)
		used.processor += time.Duration(share * float64(time.Second))
		if err := m.add(used, now); err != nil {
			return err
		}
	}
	return nil
}

func TestTheVerdictDoesNotDependOnHowBusyTheMachineIs(t *testing.T) {
	for _, share := range []float64{1, 0.5, 0.06} {
		require.NoError(t, readings(share, 19*time.Second), "with a share of %v", share)
		require.ErrorIs(t, readings(share, 22*time.Second), ErrLoops, "with a share of %v", share)
	}
}

func TestAProgramThatHardlyWorksStandsStill(t *testing.T) {
	require.ErrorIs(t, readings(0, time.Second), ErrStuck)
	require.ErrorIs(t, readings(0.01, time.Second), ErrStuck)
}

func TestAPauseOfTheWholeMachineIsNotStandingStill(t *testing.T) {
	start := time.Unix(0, 0)
	m := meter{limits: Limits{Time: 20 * time.Second}, lastAt: start}
	require.NoError(t, m.add(usage{}, start.Add(time.Hour)))
}

// behaviour is the variable that makes this test binary play a program under test.
const behaviour = "LIMIT_TEST_BEHAVIOUR"

var hoard [][]byte

func TestMain(m *testing.M) {
	for os.Getenv(behaviour) != "" {
		switch os.Getenv(behaviour) {
		case "exit":
			os.Exit(3)
		case "wait":
			<-time.After(time.Hour)
		case "hoard":
			hoard = append(hoard, bytes.Repeat([]byte{1}, 1<<20))
			<-time.After(time.Millisecond) // This keeps it harmless if it is not stopped at once.
		}
	}
	m.Run()
}

func program(does string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(cmd.Environ(), behaviour+"="+does)
	return cmd
}

func TestARealProgramIsStoppedForTheRightReason(t *testing.T) {
	generous := Limits{Time: time.Minute, Memory: 200 << 20}
	require.EqualError(t, generous.Run(t.Context(), program("exit")), "exit status 3")
	require.ErrorIs(t, generous.Run(t.Context(), program("hoard")), ErrMemory)

	// A machine that is busy enough cannot tell the two apart, and has to say so.
	short := Limits{Time: 300 * time.Millisecond, Memory: 200 << 20}
	require.Contains(t, []error{ErrStuck, ErrOverload}, short.Run(t.Context(), program("wait")))

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, generous.Run(ctx, program("loop")), context.Canceled)
}
