package main

import "slices"

// results holds the figures of a comparison.
type results struct {
	engines   []contender
	workloads []workload
	figures   map[cell][]float64 // one figure for each round
}

// A cell is one engine on one workload.
type cell struct {
	engine   string
	workload string
}

func newResults(engines []contender, workloads []workload) *results {
	return &results{engines: engines, workloads: workloads, figures: map[cell][]float64{}}
}

// add notes the next round's figure.
func (r *results) add(engine, workload string, figure float64) {
	c := cell{engine: engine, workload: workload}
	r.figures[c] = append(r.figures[c], figure)
}

// rounds returns each round's figure, or nothing if the engine did not run the workload.
func (r *results) rounds(engine, workload string) []float64 {
	return r.figures[cell{engine: engine, workload: workload}]
}

// bestPeer returns the peer with the highest median among those that do the same
// job as Terrace, or "" if none of them ran.
func (r *results) bestPeer(w workload) string {
	best := ""
	bestRate := 0.0
	for _, c := range r.engines {
		rates := r.rounds(c.name, w.name)
		if c.name == terraceName || len(rates) == 0 || c.promisesLess(w) {
			continue
		}

		rate := median(rates)
		if rate > bestRate {
			best = c.name
			bestRate = rate
		}
	}
	return best
}

// ratios divides Terrace's figure by a peer's, round by round. A slow minute
// affects both figures of a round, and so leaves their ratio as it was.
func (r *results) ratios(peer string, w workload) []float64 {
	ours := r.rounds(terraceName, w.name)
	theirs := r.rounds(peer, w.name)

	var ratios []float64
	for round := range min(len(ours), len(theirs)) {
		ratios = append(ratios, ours[round]/theirs[round])
	}
	return ratios
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	lowerMiddle := sorted[(len(sorted)-1)/2]
	upperMiddle := sorted[len(sorted)/2]
	return (lowerMiddle + upperMiddle) / 2
}

// middleRange returns the range that is left without the lowest and the highest
// quarter of the values, rounded down. Of seven values, it drops one at each end.
func middleRange(values []float64) (low, high float64) {
	sorted := slices.Sorted(slices.Values(values))
	dropped := len(sorted) / 4
	return sorted[dropped], sorted[len(sorted)-1-dropped]
}
