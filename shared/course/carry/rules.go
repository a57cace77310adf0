package carry

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// obstacles returns the ways in which the package breaks the two rules: what was
// given keeps its type, and no name is taken that the next step needs.
func (p goPackage) obstacles() []error {
	twice := p.declaredTwice()
	if len(twice) > 0 {
		return twice
	}
	return append(p.retyped(), p.clashes()...)
}

// declaredTwice finds a name that stands in two files. Then nobody can tell which
// is the given one. Only go test notices this if one of the files is the learner's test.
func (p goPackage) declaredTwice() []error {
	var obstacles []error
	for _, name := range sortedKeys(p.mine.files) {
		for _, d := range p.mine.files[name].Decls {
			other := p.mine.decls[gosource.KeyOf(name, d)].File
			if other != name {
				files := []string{name, other}
				slices.Sort(files)
				obstacles = append(obstacles, fmt.Errorf("%s is declared both in %s and in %s; rename yours", d.Name, files[0], files[1]))
			}
		}
	}
	return obstacles
}

func (p goPackage) retyped() []error {
	const advice = "%s: %s was given as\n\n\t%s\n\nand %s on that; change it back, and give your own version another name"

	reliance := "later steps rely"
	if p.move.IsUpdate {
		reliance = "the update relies"
	}

	var obstacles []error
	for _, old := range p.old.inOrder() {
		key := gosource.KeyOf(old.File, old.Decl)
		mine, isThere := p.mine.decls[key]
		next, goesOn := p.next.decls[key]
		if !isThere || !goesOn || mine.Head == old.Head || chapters.IsTest(old.File) {
			continue
		}
		if p.move.IsUpdate && (next.Head == old.Head || next.Head == mine.Head) {
			continue // The update leaves the learner's as it is.
		}

		if old.IsFunc() && mine.Signature() != old.Signature() {
			obstacles = append(obstacles, fmt.Errorf(advice, mine.File, old.Name, strings.TrimSpace(old.Head), reliance))
		}
		myFields := gosource.File{Decls: fieldsOf(mine.Decl)}
		for _, field := range fieldsOf(old.Decl) {
			myField, isThere := myFields.Find(field.Name)
			if isThere && !sameType(field, myField) {
				obstacles = append(obstacles, fmt.Errorf(advice, mine.File, old.Name+"."+field.Name, field.Head, reliance))
			}
		}
	}
	return obstacles
}

// sameType reports whether two fields have one type, whatever names share their lines.
func sameType(a, b gosource.Decl) bool {
	typeOfA := gosource.Tokens(a.Head)[len(a.Names):]
	typeOfB := gosource.Tokens(b.Head)[len(b.Names):]
	return strings.Join(typeOfA, " ") == strings.Join(typeOfB, " ")
}

func (p goPackage) clashes() []error {
	oldNames := p.old.names()
	needed := p.next.names()
	for name, file := range p.next.files {
		for _, imp := range file.Imports {
			needed[imp.Name] = name
		}
	}

	var obstacles []error
	myNames := p.mine.names()
	for _, name := range sortedKeys(myNames) {
		_, wasGiven := oldNames[name]
		if !wasGiven && needed[name] != "" {
			const advice = "%s: %s needs the name %s, in %s; rename yours"
			obstacles = append(obstacles, fmt.Errorf(advice, myNames[name], p.move.cause(), name, needed[name]))
		}
	}
	return obstacles
}
