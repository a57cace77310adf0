package engine

// Explain reads key as Get does, and returns each place in which it looked.
// The caller must not change the bytes in the result.
func (db *DB) Explain(key []byte) ([]Probe, error) {
	view, err := db.tree.acquireView()
	if err != nil {
		return nil, err
	}
	defer db.releaseView(view)
	return db.explain(view, key)
}

func (db *DB) explain(view readView, key []byte) ([]Probe, error) {
	var probes []Probe
	_, err := db.find(view, key, func(p Probe) {
		probes = append(probes, p)
	})
	return probes, err
}
