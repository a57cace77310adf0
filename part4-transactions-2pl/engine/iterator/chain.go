package iterator

import "example.com/terrace/part4-transactions-2pl/engine/keys"

// Parts is a row of sorted pieces that do not overlap: the blocks of a table,
// or the tables of a level.
type Parts interface {
	Len() int
	Open(i int) (Iterator, error)
}

// Chain walks over parts one after another, opening each only when it gets
// there. This is the two-level iterator: one position among the parts, and
// one within a part.
func Chain(parts Parts) Iterator { return &chain{parts: parts} }

type chain struct {
	parts   Parts
	index   int
	current Iterator // nil unless it is at an entry
	err     error
}

func (c *chain) First() {
	if c.open(0) {
		c.current.First()
		c.skipFinished()
	}
}

func (c *chain) Next() {
	if c.Valid() {
		c.current.Next()
		c.skipFinished()
	}
}

// open makes part i the current one, and reports whether it could.
func (c *chain) open(i int) bool {
	c.err = c.Err()
	c.index = i
	c.current = nil
	if c.err == nil && i < c.parts.Len() {
		c.current, c.err = c.parts.Open(i)
	}
	return c.current != nil
}

// skipFinished moves on to the next part if the current one has run out.
func (c *chain) skipFinished() {
	for !c.current.Valid() {
		if !c.open(c.index + 1) {
			return
		}
		c.current.First()
	}
}

func (c *chain) Valid() bool        { return c.current != nil }
func (c *chain) Key() keys.Internal { return c.current.Key() }
func (c *chain) Value() []byte      { return c.current.Value() }

func (c *chain) Err() error {
	if c.Valid() {
		return c.current.Err() // it may have failed to read its value
	}
	return c.err
}
