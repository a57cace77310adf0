package lru

// A list keeps entries in the order of their last use. The zero list is empty.
//
//	oldest ──► [a] ◄──► [b] ◄──► [c] ◄── newest
type list[K comparable, V any] struct {
	oldest *entry[K, V]
	newest *entry[K, V]
}

type entry[K comparable, V any] struct {
	key   K
	value V
	cost  int64

	older *entry[K, V] // nil for the oldest entry
	newer *entry[K, V] // nil for the newest entry
}

// addAsNewest puts e at the newest end. It must not be in the list, but may have been before.
func (l *list[K, V]) addAsNewest(e *entry[K, V]) {
	e.older = l.newest
	e.newer = nil
	if l.newest == nil {
		l.oldest = e
	} else {
		l.newest.newer = e
	}
	l.newest = e
}

// remove takes e out of the list, wherever it is.
func (l *list[K, V]) remove(e *entry[K, V]) {
	if e.older == nil {
		l.oldest = e.newer
	} else {
		e.older.newer = e.newer
	}
	if e.newer == nil {
		l.newest = e.older
	} else {
		e.newer.older = e.older
	}
}
