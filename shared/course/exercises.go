package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/exercise"
	"example.com/terrace/shared/shell/args"
)

// choose returns the exercises that name selects, or all of them for no name.
func choose(course chapters.Course, name string) ([]exercise.Exercise, error) {
	all, err := exercise.Load(course)
	if err != nil || name == "" {
		return all, err
	}
	all, err = exercise.Select(all, name)
	if err != nil {
		return nil, args.Mistake(err)
	}
	return all, nil
}

// one parses a command line that starts with an exercise's ID.
func one(course chapters.Course, argv []string, optional int, more ...string) (exercise.Exercise, []string, error) {
	rest, err := args.Parse(args.Flags(), argv, optional, append([]string{"the exercise"}, more...)...)
	if err != nil {
		return exercise.Exercise{}, nil, err
	}
	chosen, err := choose(course, rest[0])
	if err != nil {
		return exercise.Exercise{}, nil, err
	}
	if len(chosen) > 1 {
		return exercise.Exercise{}, nil, args.Mistake(fmt.Errorf("name one exercise, such as %s", chosen[0].ID))
	}
	return chosen[0], rest[1:], nil
}

func list(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 1)
	if err != nil {
		return err
	}
	chosen, err := choose(course, args.At(rest, 0))
	for _, e := range chosen {
		fmt.Fprintf(out, "%-4s %-9s %-11s %s\n", e.ID, e.Kind, e.Time, e.Title)
	}
	return err
}

func hint(course chapters.Course, argv []string, out io.Writer) error {
	e, rest, err := one(course, argv, 1)
	if err != nil {
		return err
	}
	n := 1
	if len(rest) > 0 {
		n, err = strconv.Atoi(rest[0])
		if err != nil || n < 1 || n > len(e.Hints) {
			return args.Mistake(fmt.Errorf("exercise %s has hints 1 to %d", e.ID, len(e.Hints)))
		}
	}
	next := fmt.Sprintf("hint %s %d", e.ID, n+1)
	if n == len(e.Hints) {
		next = "solution " + e.ID
	}
	fmt.Fprintf(out, "Hint %d of %d: %s\n\nStill stuck? go run ./shared/course %s\n", n, len(e.Hints), e.Hints[n-1], next)
	return nil
}

func solution(course chapters.Course, argv []string, out io.Writer) error {
	e, _, err := one(course, argv, 0)
	if err != nil {
		return err
	}
	starter, err := e.Starter()
	if err != nil {
		return err
	}
	solved, err := e.Solution()
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s %s: %s\n\n%s\n\n", e.ID, e.Kind, e.Title, e.Explanation)
	for _, name := range slices.Sorted(maps.Keys(solved)) {
		if e.Kind != exercise.BugHunt && !bytes.Equal(starter[name], solved[name]) { // a bug's diff is in its explanation
			path := e.Folder() + "/" + name
			fmt.Fprint(out, udiff.Unified("a/"+path, "b/"+path, string(starter[name]), string(solved[name])))
		}
	}
	return nil
}

func start(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 0, "the part or exercise", "the folder")
	if err != nil {
		return err
	}
	chosen, err := choose(course, rest[0])
	if err != nil {
		return err
	}
	added, err := exercise.Start(rest[1], chosen)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s: %d added, %d there already and left alone.\nBegin with %[1]s/%[4]s/EXERCISE.md. To see how far you are: go run ./shared/course check %[1]s\n",
		rest[1], len(added), len(chosen)-len(added), chosen[0].Folder())
	return nil
}

func reset(course chapters.Course, argv []string, out io.Writer) error {
	e, rest, err := one(course, argv, 0, "the folder")
	if err != nil {
		return err
	}
	kept, err := exercise.Reset(rest[0], e)
	if err == nil {
		fmt.Fprintf(out, "Exercise %s is as new. Your attempt is in %s.\n", e.ID, kept)
	}
	return err
}

func verify(course chapters.Course, argv []string, out io.Writer) error {
	rest, err := args.Parse(args.Flags(), argv, 1)
	if err != nil {
		return err
	}
	chosen, err := choose(course, args.At(rest, 0))
	if err != nil {
		return err
	}
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, e := range chosen {
		group.Go(func() error {
			err := e.Verify()
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				fmt.Fprintln(out, err)
				return fmt.Errorf("exercise %s is broken", e.ID)
			}
			fmt.Fprintf(out, "%s: the starter fails and the solution passes\n", e.ID)
			return nil
		})
	}
	return group.Wait()
}

// quiz asks the chapter itself, so that this tool builds even while a chapter does not.
func quiz(course chapters.Course, argv []string, out io.Writer) error {
	flags := args.Flags()
	seed := flags.String("seed", "", "")
	answers := flags.Bool("answers", false, "")
	rest, err := args.Parse(flags, argv, 0, "the part")
	if err != nil {
		return err
	}
	c, err := course.Find(rest[0])
	if err != nil {
		return args.Mistake(err)
	}
	cmd := exec.Command("go", "run", ".", "quiz", fmt.Sprint("--answers=", *answers))
	if _, err := strconv.ParseUint(*seed, 10, 64); err == nil {
		cmd.Args = append(cmd.Args, "--seed", *seed)
	} else if *seed != "" || *answers {
		return args.Mistake(fmt.Errorf("give --seed the number in the worksheet's title, not %q", *seed))
	}
	cmd.Dir = c.Dir
	cmd.Stdout = out
	cmd.Stderr = os.Stderr
	return cmd.Run()
}
