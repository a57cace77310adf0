package shell

import "fmt"

// Bytes gives a size for a person: "512 B", "1.5 MiB".
func Bytes(size int64) string {
	const (
		kibibyte = 1 << 10
		mebibyte = 1 << 20
	)
	switch {
	case size < kibibyte:
		return fmt.Sprintf("%d B", size)
	case size < mebibyte:
		return fmt.Sprintf("%.1f KiB", float64(size)/kibibyte)
	default:
		return fmt.Sprintf("%.1f MiB", float64(size)/mebibyte)
	}
}

// Count gives a number with its noun: "1 table", "2 tables".
func Count[N int | int64 | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
