package commands

import (
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

const maxFill = 9_999_999

func (s *Session) fill(call *shell.Call) shell.Result {
	n, err := strconv.Atoi(call.Args[0])
	if err != nil || n < 0 || n > maxFill {
		return shell.Refuse(fmt.Sprintf("%s is not a count that FILL takes; write digits only, from 0 to %d", script.Brief(call.Args[0]), maxFill))
	}
	var done atomic.Int64
	call.Progress(func() string { return fmt.Sprintf("FILL: %d of %d", done.Load(), n) })
	for numbers := range slices.Chunk(scrambled(n), 100) {
		if err := s.putNumbered(numbers); err != nil {
			return shell.Done(err)
		}
		if err := s.settle(); err != nil {
			return shell.Done(err)
		}
		done.Add(int64(len(numbers)))
	}
	return shell.Done(nil)
}

// scrambled returns 1 to n in the same odd order every time. A prime above
// maxFill shares no factor with n, so its multiples visit every remainder.
func scrambled(n int) []int {
	const prime = 2_654_435_761
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = 1 + int(int64(i)*prime%int64(n))
	}
	return numbers
}

func numbered(i int) (key, value []byte) {
	return fmt.Appendf(nil, "key-%07d", i), fmt.Appendf(nil, "value-%d", i)
}

func (s *Session) putNumbered(numbers []int) error {
	for _, i := range numbers {
		if err := s.DB.Put(numbered(i)); err != nil {
			return err
		}
	}
	return nil
}
