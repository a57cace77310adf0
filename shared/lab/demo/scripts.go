package demo

import "embed"

// Scripts is a chapter's embedded folder of scripts.
type Scripts embed.FS

// Named returns scripts/NAME.txt. The folder is compiled in, so a wrong name
// is a mistake in the program, and panics.
func (s Scripts) Named(name string) string {
	data, err := embed.FS(s).ReadFile("scripts/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	return string(data)
}

// Anomaly completes a with the script that has its name.
func (s Scripts) Anomaly(a Anomaly) Anomaly {
	a.Script = s.Named(a.Name)
	return a
}
