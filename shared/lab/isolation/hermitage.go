package isolation

import (
	"embed"
	"slices"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

// The scripts are the ten cases of Martin Kleppmann's Hermitage
// (github.com/ept/hermitage, CC BY 4.0), recast for keys and values. In each,
// the ON exhibit lines give the answers that show the anomaly.
//
//go:embed scripts
var hermitageScripts embed.FS

var hermitageNames = []string{"G0", "G1a", "G1b", "G1c", "OTV", "PMP", "P4", "G-single", "G2-item", "G2"}

// Hermitage returns the cases that the lab's chapter has the commands for.
func (l Lab) Hermitage() []demo.Script {
	comesLater := func(line script.Line) bool {
		return shell.ComesLater(l.Part, line)
	}

	var cases []demo.Script
	for _, name := range hermitageNames {
		hermitageCase := demo.Load(hermitageScripts, name)
		if !slices.ContainsFunc(hermitageCase.Lines(), comesLater) {
			cases = append(cases, hermitageCase)
		}
	}
	return cases
}
