package workspace

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
)

// Update is another version of the course, as one workspace needs it.
type Update struct {
	Version  string
	Pack     Pack
	Scaffold chapters.Files // the changes to go.mod, the README and the course's own packages
	Code     chapters.Files // our code for the steps before the one that StartIn returns
}

// Updated tells what Update has done.
type Updated struct {
	Changed bool
	News    carry.News
	Notes   []string
	Kept    string // the folder with the files as they were
}

// StartIn returns the step of a pack at which the workspace counts as made, or "" if
// that is not known. If the pack lacks the very step, it is the one that follows.
func (w *Workspace) StartIn(pack Pack) string {
	i := slices.IndexFunc(pack, func(step Step) bool {
		return step.ID >= w.progress.Start
	})
	if w.progress.Start == "" || i < 0 {
		return ""
	}
	return pack[i].ID
}

// Update carries the learner's code into another version of the step that they are at.
func (w *Workspace) Update(u Update) (Updated, error) {
	id := w.progress.Step
	if u.Pack.index(id) < 0 {
		const advice = "this version of the course has no step %s, so nothing has been changed; " +
			"go on with the workspace as it is, or build a new one"
		return Updated{}, fmt.Errorf(advice, id)
	}
	code, err := chapters.ReadCode(w.Dir, w.pack.names().With(u.Pack.names()))
	if err != nil {
		return Updated{}, err
	}
	ours, err := w.ourBodies(u.Code)
	if err != nil {
		return Updated{}, err
	}

	c := carrier{workspace: w, scaffold: u.Scaffold, ours: ours}
	move := carry.Move{Step: id, IsUpdate: true, Old: w.pack.GivenAt(id), Next: u.Pack.GivenAt(id)}
	if err := move.Check(code); err != nil {
		return Updated{}, carry.Refusal(err)
	}
	result, err := c.carry(move, code)
	if err != nil {
		return Updated{}, err
	}
	news, err := move.News(code, result.Files)
	if err != nil {
		return Updated{}, err
	}

	previous, err := c.carryPrevious(u.Pack)
	if err != nil {
		return Updated{}, fmt.Errorf("nothing has been changed, as %s is damaged: %w", previousDir, err)
	}
	record, err := w.changesToRecord(u, ours)
	if err != nil {
		return Updated{}, err
	}
	changes := code.ChangesTo(result.Files)
	for _, more := range []chapters.Files{u.Scaffold, previous, record} {
		maps.Copy(changes, more)
	}
	if len(changes) == 0 {
		return Updated{}, nil
	}

	changes[passedName] = nil
	p := w.progress
	p.Start = w.StartIn(u.Pack)
	kept, err := w.commit("before-update", code, changes, p)
	return Updated{Changed: true, News: news, Notes: result.Notes, Kept: kept}, err
}

// changesToRecord returns those of the files that say what was given which the update changes.
func (w *Workspace) changesToRecord(u Update, ours ourBodies) (chapters.Files, error) {
	changes := chapters.Files{}
	version, err := w.Version()
	if err != nil {
		return nil, err
	}
	if version != u.Version {
		changes[versionName] = []byte(u.Version + "\n")
	}
	if !slices.Equal(ours.given, fingerprintsOf(ours.now)) {
		changes[oursName] = encodeFingerprints(ours.now)
	}

	// The packs are compared unpacked, since two releases of Go may compress differently.
	packed, err := u.Pack.encode()
	if err != nil {
		return nil, err
	}
	unpacked, err := decodePack(packed)
	if !reflect.DeepEqual(unpacked, w.pack) {
		changes[packName] = packed
	}
	return changes, err
}

// A carrier carries the learner's code into another version of the course.
type carrier struct {
	workspace *Workspace
	scaffold  chapters.Files
	ours      ourBodies
}

// carry returns the code after a move, with what no longer compiles set aside.
func (c carrier) carry(move carry.Move, code chapters.Files) (carry.Result, error) {
	result, err := move.Make(code)
	if err != nil {
		return carry.Result{}, err
	}
	if err := c.ours.refresh(&result); err != nil {
		return carry.Result{}, err
	}
	if len(code.ChangesTo(result.Files)) == 0 {
		return result, nil
	}

	// A function that the learner is in the middle of must not be turned into a comment.
	complaints, err := c.workspace.compile(code)
	if err != nil {
		return carry.Result{}, err
	}
	if complaints != "" {
		result.Notes = append(result.Notes, "The code did not compile before the update, so none of it has been tried since.")
		return result, nil
	}
	err = move.SetAside(&result, func(files chapters.Files) (string, error) {
		return c.workspace.compileWith(files, c.scaffold)
	})
	return result, err
}

// carryPrevious returns the changes that carry the record of the step before along.
func (c carrier) carryPrevious(pack Pack) (chapters.Files, error) {
	w := c.workspace
	onDisk, err := chapters.ReadFiles(w.Dir, previousDir)
	if err != nil {
		return nil, err
	}
	previous := learnersIn(onDisk.Inside(previousDir))
	oldIndex := w.pack.index(w.progress.Step)
	newIndex := pack.index(w.progress.Step)
	if len(previous) == 0 || oldIndex == 0 || newIndex == 0 {
		return nil, nil
	}

	// The commands are needed as well, for the code to be compiled.
	move := carry.Move{Step: pack[newIndex-1].ID, IsUpdate: true, Old: w.pack[:oldIndex].Given(), Next: pack[:newIndex].Given()}
	code := move.Old.With(learnersIn(move.Old).ChangesTo(previous))
	result, err := c.carry(move, code)
	if err != nil {
		return nil, err
	}
	return previous.ChangesTo(learnersIn(result.Files)).Under(previousDir), nil
}
