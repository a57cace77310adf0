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

// Some editors put a byte order mark at the start of a file.
const byteOrderMark = "\uFEFF"

var errLongLine = fmt.Errorf(
	"the line is longer than %d MiB; split the value over several keys", MaxLine>>20)

// Lines parses a script as it is read. With an error, the Line holds only
// its Number, and nothing follows.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		var splitter lineSplitter
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, MaxLine+len("\r\n"))
		scanner.Split(splitter.next)

		number := 1
		for scanner.Scan() {
			text := strings.TrimPrefix(scanner.Text(), byteOrderMark)
			line, err := Parse(text)
			line.Number = number
			wantsMore := yield(line, err)
			if !wantsMore || err != nil {
				return
			}
			number++
		}

		err := scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = errLongLine
		}
		if err != nil {
			yield(Line{Number: number}, err)
		}
	}
}

// A lineSplitter ends a line at LF, CRLF or CR.
type lineSplitter struct {
	// The last line ended with CR, so an LF that comes next is part of that end.
	afterCR bool
	// A long line arrives in many small reads. This many of its bytes are
	// known to hold no line end, and are not searched again.
	searched int
}

// next is a bufio.SplitFunc.
func (s *lineSplitter) next(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if s.afterCR && bytes.HasPrefix(data, []byte("\n")) {
		start = 1
	}

	from := max(s.searched, start)
	distance := bytes.IndexAny(data[from:], "\r\n")
	switch {
	case distance >= 0:
		end := from + distance
		s.afterCR = data[end] == '\r'
		s.searched = 0
		return end + 1, data[start:end], nil
	case atEOF && len(data) > start: // The last line has no line end.
		s.searched = 0
		return len(data), data[start:], nil
	default: // The scanner has to read more.
		s.searched = len(data)
		return 0, nil, nil
	}
}
