package gotest

import (
	"path"
	"regexp"
	"slices"

	"example.com/terrace/shared/course/chapters"
)

var testHead = regexp.MustCompile(`(?m)^func ((?:Test|Fuzz|Benchmark|Example)\w*)\(`)

// Only returns a copy of a module that has no other tests than the wanted ones.
// It compiles in a fraction of the time, since most of a large package's code is tests.
//
// The others are renamed to _. The compiler makes no code for such a function, yet
// every import stays in use, and every line keeps its number.
func Only(wanted []Test, files chapters.Files) chapters.Files {
	pruned := files.With(nil)
	for name, text := range files {
		if !chapters.IsTest(name) {
			continue
		}
		pruned[name] = testHead.ReplaceAllFunc(text, func(head []byte) []byte {
			test := Test{Package: path.Dir(name), Name: string(testHead.FindSubmatch(head)[1])}
			if test.Name == "TestMain" || slices.Contains(wanted, test) {
				return head
			}
			return []byte("func _(")
		})
	}
	return pruned
}
