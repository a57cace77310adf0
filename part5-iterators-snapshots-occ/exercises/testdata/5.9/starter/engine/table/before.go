package table

// Before returns the greatest user key below bound in a sorted run, or nil if
// there is none.
func (c *Cache) Before(run []*Meta, bound []byte) ([]byte, error) {
	panic("exercise 5.9: write Cache.Before")
}
