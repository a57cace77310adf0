package main

import (
	"fmt"
	"io"
	"strings"
)

// The chart has a group of bars for each workload, in two columns. These sizes are in pixels.
const (
	chartColumns  = 2
	chartMargin   = 12
	captionHeight = 36
	groupWidth    = 400
	groupHeight   = 104
	lineHeight    = 18
	nameWidth     = 74 // the room for an engine's name, to the left of its bar
	longestBar    = 240
	barHeight     = 13
)

const (
	terraceColour = "#1a7f64"
	peerColour    = "#aab2bb"
)

// chart draws the median rates as SVG.
func (r *results) chart() string {
	workloads := r.rateWorkloads()
	rows := (len(workloads) + chartColumns - 1) / chartColumns
	width := chartColumns * groupWidth
	height := captionHeight + rows*groupHeight

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d"`, width, height)
	fmt.Fprintln(&svg, ` font-family="sans-serif" font-size="12">`)
	fmt.Fprintln(&svg, `<rect width="100%" height="100%" fill="white"/>`)

	const caption = "Thousands of operations a second, median; longer is better. Each group has its own scale."
	drawText(&svg, chartMargin, 20, `fill="#555"`, caption)

	for i, w := range workloads {
		column := i % chartColumns
		row := i / chartColumns
		x := chartMargin + column*groupWidth
		y := chartMargin + captionHeight + row*groupHeight
		r.drawGroup(&svg, x, y, w)
	}

	fmt.Fprintln(&svg, "</svg>")
	return svg.String()
}

// drawGroup draws one workload's title at x and y. Below it come its bars, to
// the scale of the fastest.
func (r *results) drawGroup(svg io.Writer, x, y int, w workload) {
	drawText(svg, x, y, `font-weight="bold" font-size="13"`, w.title)

	medians := map[string]float64{}
	fastest := 0.0
	for _, c := range r.engines {
		if c.canRun(w) {
			medians[c.name] = median(r.rounds(c.name, w.name))
			fastest = max(fastest, medians[c.name])
		}
	}

	for _, c := range r.engines {
		if !c.canRun(w) {
			continue
		}
		colour := peerColour
		if c.name == terraceName {
			colour = terraceColour
		}
		barStart := x + nameWidth
		barLength := int(longestBar * medians[c.name] / fastest)

		y += lineHeight
		drawText(svg, x, y, "", c.name)
		drawBar(svg, barStart, y, barLength, colour)
		drawText(svg, barStart+barLength+6, y, "", r.rateCell(c, w))
	}
}

// drawText draws a text whose baseline is at y.
func drawText(svg io.Writer, x, y int, attributes, text string) {
	fmt.Fprintf(svg, `<text x="%d" y="%d" %s>%s</text>`+"\n", x, y, attributes, text)
}

// drawBar draws a bar beside a text whose baseline is at y.
func drawBar(svg io.Writer, x, y, length int, colour string) {
	top := y - barHeight + 2
	const bar = `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>` + "\n"
	fmt.Fprintf(svg, bar, x, top, length, barHeight, colour)
}
