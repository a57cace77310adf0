package gotest

import "slices"

// Output keeps the start and the end of what is written to it, so that
// code that prints without end cannot fill the memory.
type Output struct {
	head []byte
	tail []byte
}

// Write never fails.
func (b *Output) Write(p []byte) (int, error) {
	const limit = 1 << 20
	if len(b.head) < limit {
		b.head = append(b.head, p...)
		return len(p), nil
	}

	b.tail = append(b.tail, p...)
	if len(b.tail) > 2*limit {
		b.tail = slices.Clone(b.tail[limit:])
	}
	return len(p), nil
}

func (b *Output) String() string {
	return string(b.head) + string(b.tail)
}
