package demo

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// Show prints the anomaly of that name, or all of them if name is empty. It
// fails if an exhibit keeps the rule or a cure breaks it.
func Show(w io.Writer, part int, anomalies []Anomaly, name string) error {
	if name != "" {
		i := slices.IndexFunc(anomalies, func(a Anomaly) bool { return strings.EqualFold(a.Name, name) })
		if i < 0 {
			return fmt.Errorf("part %d has no demo %q; choose from: %s", part, name, strings.Join(Names(anomalies), ", "))
		}
		anomalies = anomalies[i : i+1]
	}
	for _, a := range anomalies {
		fmt.Fprintf(w, "━━ %s %s\n%s\n", a.Name, strings.Repeat("━", width-4-len(a.Name)), a.Story())
		if err := a.show(w, part, "Happening", a.Exhibit, false); err != nil {
			return err
		}
		for _, cure := range a.Cures {
			if err := a.show(w, part, "Prevented", cure, true); err != nil {
				return err
			}
		}
		fmt.Fprintln(w)
	}
	return nil
}

// Names lists the names of anomalies.
func Names(anomalies []Anomaly) (names []string) {
	for _, a := range anomalies {
		names = append(names, a.Name)
	}
	return names
}

func (a Anomaly) show(w io.Writer, part int, heading string, trial Trial, shouldHold bool) error {
	timeline, err := a.Run(part, trial)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "\n%s: %s\n", heading, trial.Title)
	for _, line := range timeline.Draw() {
		fmt.Fprintln(w, "  "+line)
	}
	holds := a.Holds(timeline)
	verdict := "✗ broken"
	if holds {
		verdict = "✓ holds"
	}
	fmt.Fprintf(w, "  %s: %s\n", verdict, a.Rule)
	if holds != shouldHold {
		return fmt.Errorf("demo %s did not go as it should on %s", a.Name, trial.Title)
	}
	return nil
}
