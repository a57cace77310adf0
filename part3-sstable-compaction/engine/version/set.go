package version

// Set is the current version, and the older ones that somebody still reads.
// A table can be deleted when it is in none of them. The caller must let only
// one goroutine at a time use a Set.
type Set struct {
	current *Version
	users   map[*Version]int // being current counts as one use
	holders map[uint64]int   // by table number: how many of the versions have it
}

// NewSet returns a Set whose current version has no tables.
func NewSet() *Set {
	empty := &Version{}
	return &Set{current: empty, users: map[*Version]int{empty: 1}, holders: map[uint64]int{}}
}

// Current returns the current version. To read its tables, Acquire it instead.
func (s *Set) Current() *Version { return s.current }

// Acquire returns the current version, and keeps its tables until Release.
func (s *Set) Acquire() *Version {
	s.users[s.current]++
	return s.current
}

// Release undoes an Acquire, and returns the tables that nobody needs any more.
func (s *Set) Release(v *Version) (obsolete []uint64) {
	s.users[v]--
	if s.users[v] > 0 {
		return nil
	}
	delete(s.users, v)
	for _, t := range v.All() {
		s.holders[t.Number]--
		if s.holders[t.Number] == 0 {
			delete(s.holders, t.Number)
			obsolete = append(obsolete, t.Number)
		}
	}
	return obsolete
}

// Install makes v current, and returns the tables that nobody needs any more.
func (s *Set) Install(v *Version) (obsolete []uint64) {
	for _, t := range v.All() {
		s.holders[t.Number]++
	}
	old := s.current
	s.current = v
	s.users[v] = 1
	return s.Release(old)
}
