package engine

func (t *tree) whyRotate() RotationReason {
	if t.memtableIsFull() {
		return MemtableFull
	}
	return RotationAskedFor
}
