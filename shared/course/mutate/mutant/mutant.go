// Package mutant is called by code that package mutate has rewritten.
//
// Each function does what the original code did, unless its mutant is the one
// that the environment has switched on. So one build serves for all mutants.
package mutant

import (
	"cmp"
	"fmt"
	"os"
	"runtime/metrics"
	"strconv"
	"sync"
	"sync/atomic"
)

// These are the names of the environment variables.
const (
	// ActiveVariable holds the number of the mutant to switch on.
	ActiveVariable = "TERRACE_MUTANT"

	// LogVariable names a file. The number of each mutant that would have made a
	// difference is written to it. No other mutant can fail the test.
	LogVariable = "TERRACE_MUTANT_LOG"
)

var (
	active, _ = strconv.Atoi(os.Getenv(ActiveVariable))
	logPath   = os.Getenv(LogVariable)
	logged    sync.Map
	calls     atomic.Int64
)

// On reports whether mutant n is switched on. It is called only where the
// mutant would make a difference.
func On(n int) bool {
	if logPath != "" {
		logOnce(n)
	}
	if calls.Add(1)%4096 == 0 {
		stopIfHuge()
	}
	return n == active
}

func logOnce(n int) {
	if _, seen := logged.LoadOrStore(n, true); seen {
		return
	}
	file, err := os.OpenFile(logPath, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		panic(err)
	}
	fmt.Fprintln(file, n)
	if err := file.Close(); err != nil {
		panic(err)
	}
}

// stopIfHuge ends a loop that would otherwise fill the machine's memory.
func stopIfHuge() {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	if sample[0].Value.Uint64() > 2<<30 {
		panic("the mutant uses more than 2 GiB")
	}
}

// pick returns the original value, or the mutated one if mutant n is on.
func pick[T comparable](n int, original, mutated T) T {
	if original != mutated && On(n) {
		return mutated
	}
	return original
}

// False turns a condition into false.
func False(n int, condition bool) bool {
	return pick(n, condition, false)
}

// True turns a condition into true.
func True(n int, condition bool) bool {
	return pick(n, condition, true)
}

// Less turns < into <=.
func Less[T cmp.Ordered](n int, a, b T) bool {
	return pick(n, a < b, a <= b)
}

// AtMost turns <= into <.
func AtMost[T cmp.Ordered](n int, a, b T) bool {
	return pick(n, a <= b, a < b)
}

// Greater turns > into >=.
func Greater[T cmp.Ordered](n int, a, b T) bool {
	return pick(n, a > b, a >= b)
}

// AtLeast turns >= into >.
func AtLeast[T cmp.Ordered](n int, a, b T) bool {
	return pick(n, a >= b, a > b)
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint | ~uint8 | ~uint32 | ~uint64
}

// Plus turns a + b into a.
func Plus[T integer](n int, a, b T) T {
	return pick(n, a+b, a)
}

// Minus turns a - b into a.
func Minus[T integer](n int, a, b T) T {
	return pick(n, a-b, a)
}

// Alias turns a copy of a slice into the slice itself.
func Alias[S ~[]E, E any](n int, clone func(S) S, s S) S {
	if On(n) {
		return s
	}
	return clone(s)
}
