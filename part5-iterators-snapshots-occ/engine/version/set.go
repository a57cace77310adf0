package version

// Set is the current Version, and the older ones that somebody is still reading. It
// counts references, to know when a table is obsolete: that is, in none of them.
//
// It is not safe for concurrent use.
type Set struct {
	current *Version

	// versionRefs counts the readers of each Version. The Set itself counts as one
	// reader of the current Version.
	versionRefs map[*Version]int
	// tableRefs counts, for each table number, the Versions that have that table.
	tableRefs map[uint64]int
}

// NewSet returns a Set whose current Version has no tables.
func NewSet() *Set {
	empty := &Version{}
	return &Set{
		current:     empty,
		versionRefs: map[*Version]int{empty: 1},
		tableRefs:   map[uint64]int{},
	}
}

// Current returns the current Version. To read its tables, use Acquire instead.
func (s *Set) Current() *Version { return s.current }

// Acquire returns the current Version. Its tables do not become obsolete before Release.
func (s *Set) Acquire() *Version {
	s.versionRefs[s.current]++
	return s.current
}

// Release undoes an Acquire. It returns the numbers of the tables that this makes obsolete.
func (s *Set) Release(v *Version) []uint64 {
	s.versionRefs[v]--
	if s.versionRefs[v] > 0 {
		return nil
	}
	delete(s.versionRefs, v)

	var obsolete []uint64
	for _, t := range v.All() {
		s.tableRefs[t.Number]--
		if s.tableRefs[t.Number] == 0 {
			delete(s.tableRefs, t.Number)
			obsolete = append(obsolete, t.Number)
		}
	}
	return obsolete
}

// Install makes v current, which must be new to the Set. It returns the numbers of the
// tables that this makes obsolete.
func (s *Set) Install(v *Version) []uint64 {
	s.versionRefs[v] = 1
	for _, t := range v.All() {
		s.tableRefs[t.Number]++
	}
	old := s.current
	s.current = v
	return s.Release(old)
}
