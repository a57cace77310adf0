package gosource

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// Func names a function, and the file that holds it.
type Func struct {
	File string // such as "engine/wal/writer.go"
	Name string // such as "Writer.Append"
}

// Key identifies a declaration within a module. It stays the same when the
// declaration moves to another file of its package.
type Key struct {
	Scope string // the package's folder or, for a name that may be repeated, the file
	Name  string
}

// Key returns the function's key.
func (f Func) Key() Key {
	return KeyOf(f.File, Decl{Name: f.Name})
}

// KeyOf returns the key of a declaration in the named file.
func KeyOf(file string, d Decl) Key {
	if d.IsRepeatable() {
		return Key{Scope: file, Name: d.Name}
	}
	return Key{Scope: path.Dir(file), Name: d.Name}
}

// Stub returns the body that a function has until the learner writes it.
func Stub(step, name string) string {
	return fmt.Sprintf("{\n\tpanic(\"step %s: write %s\")\n}", step, name)
}

var stubBody = regexp.MustCompile(`^\{\s*panic\("step \d[a-z]: write [\w.]+"\)\s*\}$`)

// IsStub reports whether d is a function that has not been written yet.
func (d Decl) IsStub() bool {
	return stubBody.MatchString(d.Body)
}

// BodyLines counts the lines between a function's braces.
func (d Decl) BodyLines() int {
	if !d.IsFunc() {
		return 0
	}
	return max(1, strings.Count(d.Body, "\n")-1)
}
