package engine_test

import (
	"fmt"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
)

// requireOpenReportsCorruption checks that Open refuses the directory, and
// blames the file with the given path.
func (db *testDB) requireOpenReportsCorruption(path string) {
	db.t.Helper()
	db.opts.FS = db.disk
	_, err := engine.Open(dbDir, &db.opts)
	require.ErrorIs(db.t, err, engine.ErrCorrupt, "Open must not go on without the data of %s", path)
	require.ErrorContains(db.t, err, path, "the error must name the file")
}

// requireRecoveryFromEach opens each crash image in turn, and checks that it
// has the wanted value for each key. A crash image is the disk that a power cut
// leaves.
func (db *testDB) requireRecoveryFromEach(images []*simdisk.Disk, want map[string]string) {
	db.t.Helper()
	require.Greater(db.t, len(images), 10, "the test needs many different crash images to prove anything")

	for i, image := range images {
		db.close()
		db.disk = image
		db.open()
		promise := fmt.Sprintf("crash image %d of %d must hold every acknowledged write", i+1, len(images))
		for key, value := range want {
			requireValue(db.t, db, key, value, promise)
		}
	}
}
