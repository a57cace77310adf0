package main

import (
	"bytes"
	"fmt"
	"math/bits"
	"math/rand/v2"
)

const keySize, valueSize = 16, 100

// keyOf writes n as 16 digits. Stored keys are even, so that absent ones, the
// odd, lie between them.
func keyOf(buf *[keySize]byte, n int) []byte {
	for i := keySize - 1; i >= 0; i-- {
		buf[i] = '0' + byte(n%10)
		n = n / 10
	}
	return buf[:]
}

var noise = func() []byte {
	data := make([]byte, 1<<16+valueSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}()

func valueOf(n int) []byte { return noise[n%65521:][:valueSize] }

// A checker remembers the first thing that was not as it should be.
type checker struct{ err error }

func (c *checker) equal(got, want []byte) {
	if c.err == nil && !bytes.Equal(got, want) {
		c.err = fmt.Errorf("read %q, want %q", got, want)
	}
}

// shuffled is the number at place i of a fixed, random-looking order of 0 to
// count-1. It takes no memory, which would count against the engine.
func shuffled(i, count int) int {
	width := bits.Len(uint(count))
	for x := uint64(i); ; {
		for range 3 { // each step can be undone, so no two numbers meet
			x = (x*0x9e3779b97f4a7c15 + 1) & (1<<width - 1)
			x ^= x >> (width/2 + 1)
		}
		if x < uint64(count) {
			return int(x)
		}
	}
}
