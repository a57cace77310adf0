package main

import (
	"fmt"
	"strings"
)

// chart draws the medians as SVG: a group of bars for each workload, to the
// scale of its own fastest.
func (r results) chart() string {
	const columnWidth, groupHeight, barStart, barWidth = 400, 104, 90, 240
	all := targets()
	rows := (len(all) + 1) / 2
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`+"\n", 2*columnWidth, rows*groupHeight+36)
	b.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	b.WriteString(`<text x="12" y="20" fill="#555">Thousands of operations a second, median; longer is better. Each group has its own scale.</text>` + "\n")
	for i, t := range all {
		x := i%2*columnWidth + 12
		y := i/2*groupHeight + 48
		best := 0.0
		fmt.Fprintf(&b, `<text x="%d" y="%d" font-weight="bold" font-size="13">%s</text>`+"\n", x, y, t.workload)
		for _, engine := range engineOrder {
			best = max(best, r.median(engine, t.workload))
		}
		for _, engine := range engineOrder {
			median := r.median(engine, t.workload)
			colour := "#aab2bb"
			if median == 0 {
				continue
			}
			y += 18
			if engine == terraceName {
				colour = "#1a7f64"
			}
			width := int(barWidth * median / best)
			fmt.Fprintf(&b, `<text x="%d" y="%d">%s</text><rect x="%d" y="%d" width="%d" height="13" fill="%s"/><text x="%d" y="%d">%s</text>`+"\n",
				x, y, engine, x+barStart-16, y-11, width, colour, x+barStart-10+width, y, figure(median))
		}
	}
	return b.String() + "</svg>\n"
}
