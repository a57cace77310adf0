package engine

// earlyRotationIsDue is the condition for rotating the memtable now, although no
// write needs the room.
func (t *tree) earlyRotationIsDue() bool {
	if t.imm != nil || t.l0IsFull() {
		return false
	}
	return t.isOversized(t.mem)
}
