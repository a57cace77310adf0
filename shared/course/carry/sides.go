package carry

import (
	"path"
	"slices"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// A side is one of the three versions of a package.
type side struct {
	files gosource.Module
	decls map[gosource.Key]gosource.Placed
}

// A goPackage is one package on its way to the next step. A folder's external
// tests are a package of their own.
type goPackage struct {
	move Move
	old  side
	next side
	mine side
}

// packagesOf returns each package that we give something to, in order. An update
// leaves out those that it does not change.
func (m Move) packagesOf(mine chapters.Files) ([]goPackage, error) {
	isChanged := m.changedFolders()
	if m.IsUpdate && len(isChanged) == 0 {
		return nil, nil
	}

	oldSides, err := sidesOf(m.Old)
	if err != nil {
		return nil, err
	}
	nextSides, err := sidesOf(m.Next)
	if err != nil {
		return nil, err
	}
	mySides, err := sidesOf(mine)
	if err != nil {
		return nil, err
	}

	var packages []goPackage
	names := slices.Concat(sortedKeys(oldSides), sortedKeys(nextSides))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		folder := name[:strings.LastIndex(name, " ")]
		if m.IsUpdate && !isChanged[folder] {
			continue
		}
		p := goPackage{move: m, old: side{files: oldSides[name]}}
		p.old.decls = p.old.files.Index()
		p.next = p.old.align(nextSides[name])
		p.mine = p.old.align(mySides[name])
		packages = append(packages, p)
	}
	return packages, nil
}

// sidesOf parses the Go files, and sorts them by folder and package name.
func sidesOf(files chapters.Files) (map[string]gosource.Module, error) {
	packages := map[string]gosource.Module{}
	for _, name := range files.Names() {
		if !isGo(name) {
			continue
		}
		file, err := gosource.Parse(name, files[name])
		if err != nil {
			return nil, err
		}

		id := path.Dir(name) + " " + file.Package
		if packages[id] == nil {
			packages[id] = gosource.Module{}
		}
		packages[id][name] = file
	}
	return packages, nil
}

// align returns another side of the package. A group such as const (A; B) goes
// by its first name, so it would seem to be a new one if somebody put a constant
// before A. Such a group takes the name that it has on this side.
func (s side) align(files gosource.Module) side {
	groupOf := map[string]string{}
	for _, d := range s.decls {
		for _, name := range d.Names {
			groupOf[name] = d.Name
		}
	}
	delete(groupOf, "_")

	taken := map[string]bool{}
	for key := range files.Index() {
		taken[key.Name] = true
	}
	for _, fileName := range sortedKeys(files) {
		decls := files[fileName].Decls
		for i, d := range decls {
			for _, name := range d.Names {
				group, isKnown := groupOf[name]
				if isKnown && !d.IsFunc() && !taken[group] && groupOf[decls[i].Name] != decls[i].Name {
					decls[i].Name = group
					taken[group] = true
				}
			}
		}
	}
	return side{files: files, decls: files.Index()}
}

// inOrder returns the side's declarations, file by file.
func (s side) inOrder() []gosource.Placed {
	var all []gosource.Placed
	for _, name := range sortedKeys(s.files) {
		for _, d := range s.files[name].Decls {
			all = append(all, s.decls[gosource.KeyOf(name, d)])
		}
	}
	return all
}

// names returns the file of each name that the side declares. A field or a
// method is "Type.name".
func (s side) names() map[string]string {
	names := map[string]string{}
	for _, d := range s.decls {
		if d.IsRepeatable() {
			continue
		}
		for _, name := range d.Names {
			names[name] = d.File
		}
		for _, field := range fieldsOf(d.Decl) {
			for _, name := range field.Names {
				names[d.Name+"."+name] = d.File
			}
		}
	}
	return names
}

// fieldsOf returns the fields of a struct or the methods of an interface.
func fieldsOf(d gosource.Decl) []gosource.Decl {
	if !d.IsType() {
		return nil
	}
	members, _ := d.Members()
	return members.List
}
