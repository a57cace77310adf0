package mutate

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/mutate/mutant"
)

// Result is what became of some mutants. Those that do not compile are in neither list.
type Result struct {
	Caught   []Mutant
	Survived []Mutant
}

// Test tries each mutant of the files, which are the module in dir, against the tests.
func Test(dir string, files chapters.Files, mutants []Mutant, tests []gotest.Test) (result Result, err error) {
	for i := range mutants {
		mutants[i].number = i + 1
	}
	mutants, err = keepCompiling(dir, files, mutants)
	if err != nil {
		return Result{}, err
	}

	runner, err := gotest.NewRunner(dir, rewrite(files, mutants))
	if err != nil {
		return Result{}, err
	}
	defer runner.Close()

	probes, err := probeAll(runner, tests)
	if err != nil {
		return Result{}, err
	}
	for _, m := range mutants {
		if isCaught(m, probes) {
			result.Caught = append(result.Caught, m)
		} else {
			result.Survived = append(result.Survived, m)
		}
	}
	return result, nil
}

// keepCompiling drops the mutants that do not compile. Find does not know types,
// so it also subtracts from strings. On a line that the compiler refuses, such
// arithmetic goes first, and then all the rest.
func keepCompiling(dir string, files chapters.Files, mutants []Mutant) ([]Mutant, error) {
	for {
		runner, err := gotest.NewRunner(dir, rewrite(files, mutants))
		if err != nil {
			return nil, err
		}
		out, err := runner.Build()
		runner.Close()
		if err != nil || out == "" {
			return mutants, err
		}

		isRefused := func(m Mutant) bool {
			return strings.Contains(out, fmt.Sprintf("%s:%d:", m.File, m.Line))
		}
		fewer := slices.DeleteFunc(slices.Clone(mutants), func(m Mutant) bool {
			return isRefused(m) && strings.HasPrefix(m.Change, "nothing is")
		})
		if len(fewer) == len(mutants) {
			fewer = slices.DeleteFunc(fewer, isRefused)
		}
		if len(fewer) == len(mutants) {
			return nil, fmt.Errorf("the mutants do not compile:\n%s", gotest.Excerpt(out))
		}
		mutants = fewer
	}
}

// A probe is a test, and what one run of it without any mutant has shown.
type probe struct {
	name     string
	binary   gotest.Binary
	duration time.Duration
	reaches  []string // the numbers of the mutants that would make a difference to it
}

// probeAll returns a probe for each test, the quickest first.
func probeAll(runner *gotest.Runner, tests []gotest.Test) ([]probe, error) {
	var probes []probe
	for _, test := range tests {
		binary, failure, err := runner.Binary(test.Package)
		if err != nil {
			return nil, err
		}
		if failure != nil {
			return nil, fmt.Errorf("%s %s:\n%s", test.Package, failure.Reason(), failure.Output)
		}

		p, err := newProbe(binary, test.Name)
		if err != nil {
			return nil, err
		}
		probes = append(probes, p)
	}

	slices.SortFunc(probes, func(a, b probe) int {
		return cmp.Compare(a.duration, b.duration)
	})
	return probes, nil
}

func newProbe(binary gotest.Binary, name string) (probe, error) {
	logPath := binary.Path + ".log"
	if err := os.WriteFile(logPath, nil, 0o644); err != nil {
		return probe{}, err
	}

	binary.Env = []string{mutant.LogVariable + "=" + logPath}
	start := time.Now()
	failure := binary.Run(gotest.Patience, name)
	if failure != nil {
		return probe{}, fmt.Errorf("with no mutant switched on, %s %s:\n%s", name, failure.Kind, failure.Output)
	}

	log, err := os.ReadFile(logPath)
	return probe{name: name, binary: binary, duration: time.Since(start), reaches: strings.Fields(string(log))}, err
}

func isCaught(m Mutant, probes []probe) bool {
	number := strconv.Itoa(m.number)
	for _, p := range probes {
		if !slices.Contains(p.reaches, number) {
			continue
		}
		p.binary.Env = []string{mutant.ActiveVariable + "=" + number}
		if p.binary.Run(2*time.Second+5*p.duration, p.name) != nil {
			return true
		}
	}
	return false
}
