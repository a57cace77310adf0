package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// These methods let the tests reach the background work from outside the package.

func (db *DB) InnerIsTrueNow(isTrue func() bool) bool  { return db.tree.isTrueNow(isTrue) }
func (db *DB) InnerWaitUntil(isTrue func() bool) error { return db.tree.waitUntil(isTrue) }
func (db *DB) InnerWaitWhile(isTrue func() bool) error { return db.tree.waitWhile(isTrue) }
func (db *DB) InnerWakeAll()                           { db.tree.wakeAll() }
func (db *DB) InnerDropImmutable()                     { db.tree.dropImmutable() }
func (db *DB) InnerFail(cause error) error             { return db.fail(cause) }
func (db *DB) InnerCheckWritable() error               { return db.status.checkWritable() }
func (db *DB) InnerRotateEarly() error                 { return db.rotateEarly() }
func (db *DB) InnerNextCompaction()                    { db.tree.nextCompaction(&version.Version{}) }

func (db *DB) InnerStartWorker(isDue func() bool, job func() error) {
	db.background.startWorker(isDue, job)
}
