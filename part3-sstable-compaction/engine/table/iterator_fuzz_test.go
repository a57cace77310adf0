package table_test

import "testing"

// Whatever its sections hold, a table either can be scanned or is corrupt.
func FuzzScan(f *testing.F) {
	fuzzTables(f, openAndScan)
}

// openAndScan opens a table, and asks for the value of each of its entries.
func openAndScan(data []byte) error {
	reader, err := newReader(&countingFile{data: data})
	if err != nil {
		return err
	}
	it := reader.NewIterator()
	for it.First(); it.Valid(); it.Next() {
		it.Value()
	}
	return it.Err()
}
