package iterator

import "example.com/terrace/part5-iterators-snapshots-occ/engine/keys"

// Segments is a sequence of sorted segments that do not overlap, such as the
// blocks of a table, or the tables of a level.
type Segments interface {
	// Len returns the number of segments.
	Len() int
	// Open returns an iterator over segment i.
	Open(i int) (Iterator, error)
	// Find returns the first segment that may have an entry at or after target.
	// If there is none, it returns Len.
	Find(target keys.Internal) int
}

// Chain walks over segments one after another, and opens each only when it gets
// there. LevelDB calls this a two-level iterator, because it has one position
// among the segments, and one within a segment.
func Chain(segments Segments) Iterator {
	return &chain{segments: segments}
}

type chain struct {
	segments Segments
	index    int      // which segment is the current one
	current  Iterator // nil unless the chain is at an entry
	err      error
}

func (c *chain) First() {
	c.open(0)
	if c.current != nil {
		c.current.First()
	}
	c.skipFinishedSegments()
}

// Seek opens the segment that Find names, and none before it. If that segment has no entry
// at or after target, Seek goes on to the first entry of a later one.
func (c *chain) Seek(target keys.Internal) {
	c.open(c.segments.Find(target))
	if c.current != nil {
		c.current.Seek(target)
	}
	c.skipFinishedSegments()
}

func (c *chain) Next() {
	if c.current != nil {
		c.current.Next()
	}
	c.skipFinishedSegments()
}

// skipFinishedSegments moves on to the next segment if the current one has run out.
func (c *chain) skipFinishedSegments() {
	for c.current != nil && !c.current.Valid() {
		c.open(c.index + 1)
		if c.current != nil {
			c.current.First()
		}
	}
}

// open makes segment i the current one. If there is no such segment, or if the
// chain has failed, it sets current to nil.
func (c *chain) open(i int) {
	// The old segment may have stopped because it failed. We must not lose that error.
	if c.current != nil {
		c.err = c.current.Err()
	}
	c.current = nil
	if c.err != nil || i >= c.segments.Len() {
		return
	}
	c.index = i
	c.current, c.err = c.segments.Open(i)
}

func (c *chain) Valid() bool        { return c.current != nil }
func (c *chain) Key() keys.Internal { return c.current.Key() }
func (c *chain) Value() []byte      { return c.current.Value() }

func (c *chain) Err() error {
	if c.Valid() {
		return c.current.Err() // The segment may have failed to read a large value.
	}
	return c.err
}
