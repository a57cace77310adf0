package anomalies

import (
	"embed"

	"example.com/terrace/shared/lab/demo"
)

//go:embed scripts
var scripts embed.FS

// load reads scripts/NAME.txt, which has an anomaly's story, steps and answers.
func load(name string) demo.Script {
	return demo.Load(scripts, name)
}
