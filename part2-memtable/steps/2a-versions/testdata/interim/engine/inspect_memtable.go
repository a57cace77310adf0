package engine

import (
	"errors"

	"example.com/terrace/part2-memtable/engine/memtable"
)

// InspectSearch returns the way through the memtable that a Get of key would take,
// from step 2c on.
func (db *DB) InspectSearch(_ []byte) ([]memtable.Hop, error) {
	return nil, errors.New("the picture of a search comes with step 2c; until then, leave out the key")
}
