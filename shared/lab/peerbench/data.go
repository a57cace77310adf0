package main

import (
	"bytes"
	"fmt"
	"math/bits"
	"math/rand/v2"
)

const (
	keySize   = 16
	valueSize = 100
)

// A keyBuffer holds one key at a time, so that making a key allocates nothing.
type keyBuffer [keySize]byte

// key writes n as 16 digits. The result lasts until the buffer is used again.
func (buf *keyBuffer) key(n int) []byte {
	for i := keySize - 1; i >= 0; i-- {
		buf[i] = '0' + byte(n%10)
		n /= 10
	}
	return buf[:]
}

// storedKey returns the key of entry i. These keys are even numbers, so that
// absent keys can lie between them.
func (buf *keyBuffer) storedKey(i int) []byte {
	return buf.key(2 * i)
}

// absentKey returns a key between those of entries i and i+1.
func (buf *keyBuffer) absentKey(i int) []byte {
	return buf.key(2*i + 1)
}

// Every value is a piece of noise, so making a value allocates nothing either.
var noise = randomBytes(128 << 10)

func randomBytes(size int) []byte {
	var seed [32]byte
	data := make([]byte, size)
	_, _ = rand.NewChaCha8(seed).Read(data) // It never fails.
	return data
}

// valueOf returns the value of entry i, which may be up to 64 KiB long.
func valueOf(i, size int) []byte {
	const differentValues = 65521 // It is prime, so no pattern in i picks only a few of them.
	start := i % differentValues
	return noise[start : start+size]
}

// checkBytes returns an error if an engine has read something wrong.
func checkBytes(got, want []byte) error {
	if !bytes.Equal(got, want) {
		return fmt.Errorf("read %q, want %q", got, want)
	}
	return nil
}

// shuffled returns the number at place i of a fixed, random-looking order of 0 to
// count-1. Unlike rand.Perm it takes no memory, which would count against the engine.
//
// The method is called cycle walking: scramble reorders a range that is somewhat
// too large, and is repeated until its result is small enough.
func shuffled(i, count int) int {
	width := bits.Len(uint(count))
	n := scramble(uint64(i), width)
	for n >= uint64(count) {
		n = scramble(n, width)
	}
	return int(n)
}

// scramble maps the numbers of the given bit width onto each other. Each of its
// steps can be undone, so no two numbers get the same result.
func scramble(n uint64, width int) uint64 {
	const oddMultiplier = 0x9e3779b97f4a7c15
	mask := uint64(1)<<width - 1
	for range 3 {
		n = (n*oddMultiplier + 1) & mask
		n ^= n >> (width/2 + 1)
	}
	return n
}
