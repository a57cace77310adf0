package workspace

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// Skipped tells what Skip has done.
type Skipped struct {
	Replaced []string // the functions that are now ours
	Notes    []string
	Kept     string // the folder with the learner's attempt
}

// Skip puts our code in place of the learner's for the current step. It also
// fills in the stubs that are left of earlier steps, since our code may call them.
func (w *Workspace) Skip(ours gosource.Module) (Skipped, error) {
	code, err := w.ReadCode()
	if err != nil {
		return Skipped{}, err
	}

	// A move from this step to itself brings back whatever is missing.
	step := w.Step()
	given := w.soFar().Given()
	move := carry.Move{Step: step.ID, Old: given, Next: given}
	result, err := move.Make(code)
	if err != nil {
		return Skipped{}, fmt.Errorf("nothing has been changed, as your own code has to be told from the rest; mend this first:\n%w", err)
	}

	isOfStep := map[gosource.Key]bool{}
	for _, f := range slices.Concat(step.Write, step.Revisit) {
		isOfStep[f.Key()] = true
	}
	replaced, err := putOurs(result.Files, ours, func(key gosource.Key, mine, _ gosource.Decl) bool {
		return isOfStep[key] || isUnwritten(mine)
	})
	if err != nil {
		return Skipped{}, err
	}
	if err := move.SetAside(&result, w.compile); err != nil {
		return Skipped{}, err
	}
	kept, err := w.commit(step.ID, code, code.ChangesTo(result.Files), w.progress)
	return Skipped{Replaced: replaced, Notes: result.Notes, Kept: kept}, err
}

// putOurs changes the files so that the wanted functions are ours. It
// returns the names of those that it has changed.
func putOurs(files chapters.Files, ours gosource.Module, isWanted func(key gosource.Key, mine, our gosource.Decl) bool) ([]string, error) {
	mine, err := gosource.ParseModule(files)
	if err != nil {
		return nil, err
	}

	var replaced []string
	ourDecls := ours.Index()
	for _, name := range files.Names() {
		file := mine[name]
		var imports []gosource.Import
		replacedBefore := len(replaced)
		for i, d := range file.Decls {
			key := gosource.KeyOf(name, d)
			our, isOurs := ourDecls[key]
			if isOurs && isWanted(key, d, our.Decl) && our.Code() != d.Code() {
				file.Decls[i].Head = our.Head
				file.Decls[i].Body = our.Body
				imports = append(imports, our.Imports...)
				replaced = append(replaced, d.Name)
			}
		}

		if len(replaced) > replacedBefore {
			files[name], err = file.Tidy(imports)
			if err != nil {
				return nil, err
			}
		}
	}
	return replaced, nil
}

// isUnwritten reports whether a function is a stub, perhaps with an old body as a comment.
func isUnwritten(d gosource.Decl) bool {
	d.Body = strings.Join(gosource.Tokens(d.Body), "")
	return d.IsStub()
}
