package gosource

import (
	"slices"

	"example.com/terrace/shared/course/chapters"
)

// Module is the Go files of a module other than its tests, by name.
type Module map[string]File

// ParseModule takes apart those of the files that are Go, but no tests.
func ParseModule(files chapters.Files) (Module, error) {
	m := Module{}
	for _, name := range files.Names() {
		if !chapters.IsSource(name) {
			continue
		}
		file, err := Parse(name, files[name])
		if err != nil {
			return nil, err
		}
		m[name] = file
	}
	return m, nil
}

// Placed is a declaration, and where it stands.
type Placed struct {
	Decl
	File    string
	Imports []Import // those of its file
}

// Index returns all the module's declarations.
func (m Module) Index() map[Key]Placed {
	index := map[Key]Placed{}
	for name, file := range m {
		for _, d := range file.Decls {
			index[KeyOf(name, d)] = Placed{Decl: d, File: name, Imports: file.Imports}
		}
	}
	return index
}

// WithBodies returns those of the module's files that change when some functions
// get other bodies. A new body may use the imports of the place that it comes from.
func (m Module) WithBodies(bodies map[Key]Placed) (chapters.Files, error) {
	changed := chapters.Files{}
	for name, file := range m {
		file.Decls = slices.Clone(file.Decls)
		var imports []Import
		touched := false
		for i, d := range file.Decls {
			other, ok := bodies[KeyOf(name, d)]
			if ok && d.IsFunc() && other.Body != d.Body {
				file.Decls[i].Body = other.Body
				imports = append(imports, other.Imports...)
				touched = true
			}
		}
		if !touched {
			continue
		}

		text, err := file.Tidy(imports)
		if err != nil {
			return nil, err
		}
		changed[name] = text
	}
	return changed, nil
}
