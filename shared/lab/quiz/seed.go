package quiz

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

// MaxSheets is the most sheets that a set can have.
const MaxSheets = 500

// A student could try one seed after another until one gives their sheet. So the seed of
// a set has 19 digits, which is too many to try.
const minSetSeed = 1_000_000_000_000_000_000

// NewPracticeSeed draws a seed that is short enough to type.
func NewPracticeSeed() uint64 {
	return rand.Uint64N(10_000)
}

// NewSetSeed draws a seed that nobody can guess. The generator behind it is ChaCha8,
// which Go seeds from the operating system.
func NewSetSeed() uint64 {
	return minSetSeed + rand.Uint64N(math.MaxInt64-minSetSeed)
}

// ParseSeed reads a seed in decimal, even if it starts with a zero.
func ParseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("give --seed the number that the sheet or the key shows, not %q", text)
	}
	return seed, nil
}

// CheckSet refuses a set that is too large, or whose seed a student could find.
func CheckSet(seed uint64, sheets int) error {
	if sheets < 1 || sheets > MaxSheets {
		return fmt.Errorf("a class set has from 1 to %d sheets, not %d", MaxSheets, sheets)
	}
	if seed < minSetSeed {
		return fmt.Errorf("a student could guess the seed %d, and print the key; "+
			"leave --seed out for a new set, or give it all 19 digits from a set's key", seed)
	}
	return nil
}

// randomFor returns the generator of one sheet. ChaCha8 is a cipher, so a sheet tells nothing
// of the seed, or of the sheets with other numbers. A practice sheet has the number zero, so no
// practice seed gives a sheet of a set.
func randomFor(seed uint64, part, number int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(part))
	binary.LittleEndian.PutUint64(key[16:], uint64(number))
	return rand.New(rand.NewChaCha8(key))
}
