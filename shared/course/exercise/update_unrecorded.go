package exercise

import (
	"fmt"
	"path"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// guessStarter stands in for the record that an older folder lacks, and says in
// notes what follows from it.
//
// Without a record, nobody can tell the student's edit from ours. So the guess takes
// each difference in the engine for the student's, which keeps it, and each difference
// elsewhere for ours, which replaces it. What only one side has is kept or added.
func (e Exercise) guessStarter(mine, starter chapters.Files) (guess chapters.Files, notes []string, err error) {
	ours, err := declsIn(starter)
	if err != nil {
		return nil, nil, err
	}

	guess = chapters.Files{}
	var kept, replaced []string
	for _, name := range mine.Names() {
		ourText, isGiven := starter[name]
		if isGiven && chapters.SameText(mine[name], ourText) {
			guess[name] = ourText
			continue
		}

		guess[name] = mine[name]
		differences := []string{name}
		if path.Ext(name) == ".go" {
			guess[name], differences, err = guessFile(name, mine[name], ours)
			if err != nil {
				return nil, nil, err
			}
		}
		if guess[name] == nil {
			delete(guess, name)
		}
		if isEngine(name) {
			kept = append(kept, differences...)
		} else {
			replaced = append(replaced, differences...)
		}
	}

	if len(kept)+len(replaced) > 0 {
		notes = append(notes, "The folder had no record of its starter, so your edits cannot be told from ours.")
	}
	if len(kept) > 0 {
		const note = "These differ from the new starter, and stay as you have them:\n  %s\n" +
			"If one of them is not your work, it is out of date. Then start afresh with the command reset, which keeps your attempt."
		notes = append(notes, fmt.Sprintf(note, strings.Join(kept, "\n  ")))
	}
	if len(replaced) > 0 {
		const note = "These are no part of the engine, and are now the course's:\n  %s"
		notes = append(notes, fmt.Sprintf(note, strings.Join(replaced, "\n  ")))
	}
	return guess, notes, nil
}

func isEngine(name string) bool {
	return strings.HasPrefix(name, "engine/") && chapters.IsSource(name)
}

// guessFile returns one Go file of the guess, or nil if none of it is ours. It also
// names the declarations that differ from ours.
func guessFile(name string, mine []byte, ours map[gosource.Key]gosource.Decl) (guess []byte, differences []string, err error) {
	file, err := gosource.Parse(name, mine)
	if err != nil {
		return nil, nil, err
	}

	var given []gosource.Decl
	for _, d := range file.Decls {
		our, isOurs := ours[keyIn(name, file, d)]
		if !isOurs {
			continue
		}
		if !gosource.SameCode(d.Code(), our.Code()) {
			differences = append(differences, name+": "+d.Name)
		}
		if isEngine(name) {
			d = our
		}
		given = append(given, d)
	}
	if len(given) == 0 && len(file.Decls) > 0 {
		return nil, nil, nil
	}
	file.Decls = given
	return file.Text(), differences, nil
}

// declsIn returns all the declarations in some files, those of tests too.
func declsIn(files chapters.Files) (map[gosource.Key]gosource.Decl, error) {
	decls := map[gosource.Key]gosource.Decl{}
	for name, text := range files {
		if path.Ext(name) != ".go" {
			continue
		}
		file, err := gosource.Parse(name, text)
		if err != nil {
			return nil, err
		}
		for _, d := range file.Decls {
			decls[keyIn(name, file, d)] = d
		}
	}
	return decls, nil
}

// keyIn tells a folder's external tests from its own package, as both may declare one name.
func keyIn(name string, file gosource.File, d gosource.Decl) gosource.Key {
	key := gosource.KeyOf(name, d)
	key.Scope += " " + file.Package
	return key
}
