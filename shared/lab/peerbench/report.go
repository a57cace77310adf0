package main

import (
	"fmt"
	"slices"
	"strings"
)

// noFigure stands in a cell that was not measured.
const noFigure = "–"

// tables gives the results as Markdown. An empty line follows each table.
func (r *results) tables() string {
	text := ""
	if len(r.rateWorkloads()) > 0 {
		text += r.rateTable() + "\n"
	}
	for _, w := range r.workloads {
		if w.measuresSpace {
			text += r.spaceTable(w) + "\n"
		}
	}
	return text
}

// rateWorkloads returns the workloads whose figure is operations a second.
func (r *results) rateWorkloads() []workload {
	var found []workload
	for _, w := range r.workloads {
		if !w.measuresSpace {
			found = append(found, w)
		}
	}
	return found
}

func (r *results) engineNames() []string {
	var names []string
	for _, c := range r.engines {
		names = append(names, c.name)
	}
	return names
}

func (r *results) rateTable() string {
	header := []string{"Thousands a second"}
	header = append(header, r.engineNames()...)
	header = append(header, "Terrace ÷ best peer", "Spread")
	table := markdownHeader(header...)

	for _, w := range r.rateWorkloads() {
		row := []string{w.title}
		for _, c := range r.engines {
			row = append(row, r.rateCell(c, w))
		}
		ratio, spread := r.ratioCells(w)
		row = append(row, ratio, spread)
		table += markdownRow(row...)
	}
	return table
}

// rateCell gives an engine's median. It stands in brackets if the engine does an easier job.
func (r *results) rateCell(c contender, w workload) string {
	rates := r.rounds(c.name, w.name)
	if len(rates) == 0 {
		return noFigure
	}

	text := inThousands(median(rates))
	if c.promisesLess(w) {
		return "(" + text + ")"
	}
	return text
}

// ratioCells returns two cells such as "1.15× Badger" and "1.08–1.21".
func (r *results) ratioCells(w workload) (ratio, spread string) {
	peer := r.bestPeer(w)
	ratios := r.ratios(peer, w)
	if len(ratios) == 0 {
		return noFigure, noFigure
	}

	low, high := middleRange(ratios)
	ratio = fmt.Sprintf("%.2f× %s", median(ratios), peer)
	spread = fmt.Sprintf("%.2f–%.2f", low, high)
	return ratio, spread
}

// spaceTable gives each engine's median, and the range of its rounds.
func (r *results) spaceTable(w workload) string {
	header := []string{"Disk use ÷ live data"}
	header = append(header, r.engineNames()...)

	row := []string{w.title}
	for _, c := range r.engines {
		figures := r.rounds(c.name, w.name)
		low := slices.Min(figures)
		high := slices.Max(figures)
		row = append(row, fmt.Sprintf("%.2f (%.2f–%.2f)", median(figures), low, high))
	}
	return markdownHeader(header...) + markdownRow(row...)
}

// inThousands gives 36,800 as "36.8", and 395,000 as "395".
func inThousands(rate float64) string {
	thousands := rate / 1000
	if thousands < 100 {
		return fmt.Sprintf("%.1f", thousands)
	}
	return fmt.Sprintf("%.0f", thousands)
}

// markdownHeader starts a table whose columns, after the first, are aligned right.
func markdownHeader(titles ...string) string {
	alignment := "|---|" + strings.Repeat("--:|", len(titles)-1) + "\n"
	return markdownRow(titles...) + alignment
}

func markdownRow(cells ...string) string {
	return "| " + strings.Join(cells, " | ") + " |\n"
}
