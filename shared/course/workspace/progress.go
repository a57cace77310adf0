package workspace

import (
	"encoding/json"
	"fmt"
	"os"
)

// progress is how far the learner has come.
type progress struct {
	Step  string
	Hints int    // how many of this step's hints they have seen
	Start string `json:",omitempty"` // the step at which the workspace was made, if that is known
}

func (p progress) encode() ([]byte, error) {
	text, err := json.MarshalIndent(p, "", "\t")
	return append(text, '\n'), err
}

func decodeProgress(text []byte) (progress, error) {
	var p progress
	if err := json.Unmarshal(text, &p); err != nil {
		return progress{}, fmt.Errorf("%s: %w", progressName, err)
	}
	return p, nil
}

// checkAgainst makes sure that the pack has the steps that the progress names.
func (p progress) checkAgainst(pack Pack) error {
	if pack.index(p.Step) < 0 {
		return fmt.Errorf("%s: there is no step %.20q", progressName, p.Step)
	}
	if p.Start != "" && pack.index(p.Start) < 0 {
		return fmt.Errorf("%s: there is no step %.20q", progressName, p.Start)
	}
	return nil
}

func (w *Workspace) readProgress() (progress, error) {
	text, err := os.ReadFile(w.path(progressName))
	if err != nil {
		return progress{}, err
	}
	return decodeProgress(text)
}
