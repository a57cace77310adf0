package wal

import (
	"hash/crc32"
	"testing"

	"github.com/stretchr/testify/require"
)

// A header's checksum starts from a seed, which comes from its position. Each seed
// gives another checksum. So for exactly one seed, the checksum of zeros is zero.
func TestAHeaderOfZerosIsNotIntactEvenWhereItsChecksumIsZero(t *testing.T) {
	zeros := make(header, HeaderSize)

	// The seed is the checksum of the file's name, XOR the offset.
	at := positionIn("000001.wal", 0)
	at.offset = int64(at.nameCRC ^ seedThatGivesZero())
	require.Zero(t, zeros.checksum(at), "this test needs the position at which zeros match their checksum")

	require.False(t, zeros.isIntact(at), "zeros must not pass for an empty record at offset %d", at.offset)
}

// seedThatGivesZero runs the CRC of a header of zeros backwards, from the result zero.
//
// For each zero bit of its input, a CRC shifts its register to the right. If a 1
// falls out, it then XORs in the polynomial. Only that can set the top bit, so the
// top bit tells us how to undo the step.
func seedThatGivesZero() uint32 {
	const coveredBits = 8 * (HeaderSize - crc32.Size)

	// A CRC-32 inverts its register at the start, and again at the end.
	register := ^uint32(0)
	for range coveredBits {
		fellOut := register >> 31
		if fellOut == 1 {
			register ^= crc32.Castagnoli
		}
		register = register<<1 | fellOut
	}
	return ^register
}
