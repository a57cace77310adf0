package table

// ForgetLargeMarks makes the table look like one from an old release, whose index has no marks.
func (r *Reader) ForgetLargeMarks() {
	for i := range r.index {
		r.index[i].large = false
	}
}

// LengthOfBlock returns the length that the index gives for a block.
func (r *Reader) LengthOfBlock(i int) int64 {
	return r.index[i].length()
}
