package track

import (
	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace"
)

// Update brings a workspace to this version of the track. Its results are those of
// Workspace.Update, with notes on the files that belong to no step.
func (t Track) Update(w *workspace.Workspace) (workspace.Updated, error) {
	pack, err := t.Pack()
	if err != nil {
		return workspace.Updated{}, err
	}
	version, err := t.version()
	if err != nil {
		return workspace.Updated{}, err
	}
	files, err := workspaceScaffold(t.root(), pack)
	if err != nil {
		return workspace.Updated{}, err
	}
	changes, notes, err := files.Changes(w.Dir)
	if err != nil {
		return workspace.Updated{}, carry.Refusal(err)
	}

	var code chapters.Files
	start := w.StartIn(pack)
	for _, step := range t {
		if step.ID == start {
			code = step.Before.Files
		}
	}
	updated, err := w.Update(workspace.Update{Version: version, Pack: pack, Scaffold: changes, Code: code})
	updated.Notes = append(updated.Notes, notes...)
	return updated, err
}
