package script

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// MaxLine is the longest line in bytes: room for the largest key and value.
const MaxLine = 65 << 20

// Lines parses a script as it is read. With an error, the Line holds only
// its Number, and nothing follows.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		in := bufio.NewScanner(r)
		in.Buffer(nil, MaxLine+len("\r\n"))
		in.Split(anyLineEnd())
		number := 1
		for ; in.Scan(); number++ {
			line, err := Parse(strings.TrimPrefix(in.Text(), "\uFEFF"))
			line.Number = number
			if !yield(line, err) || err != nil {
				return
			}
		}
		if err := in.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Line{Number: number}, fmt.Errorf("the line is longer than %d MiB; split the value over several keys", MaxLine>>20))
		} else if err != nil {
			yield(Line{Number: number}, err)
		}
	}
}

// anyLineEnd splits at LF, CRLF or CR.
func anyLineEnd() bufio.SplitFunc {
	afterCR := false
	searched := 0 // searched: a long line arrives in many small reads
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		searched = max(searched, start)
		if i := bytes.IndexAny(data[searched:], "\r\n"); i >= 0 {
			end := searched + i
			afterCR = data[end] == '\r'
			searched = 0
			return end + 1, data[start:end], nil
		}
		searched = len(data)
		if atEOF && len(data) > start {
			searched = 0
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}
