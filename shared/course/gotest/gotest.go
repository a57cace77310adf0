// Package gotest builds and runs the tests of code that may be unfinished or
// wrong, and says in a few words what became of them. It is no sandbox.
package gotest

import (
	"errors"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

// Test is a test, a fuzz test with its seeds, or an example.
type Test struct {
	Package string // the folder, such as "engine/wal"
	Name    string
}

// Promise spells the test's name out. TestATornTailIsCut becomes "A torn tail is cut".
func (t Test) Promise() string {
	if strings.HasPrefix(t.Name, "Fuzz") {
		return "The seeds of " + t.Name + " pass"
	}
	if strings.HasPrefix(t.Name, "Example") {
		return t.Name + " prints what it shows"
	}

	words := wordsOf(strings.TrimPrefix(t.Name, "Test"))
	for i, word := range words {
		isAcronym := len(word) > 1 && word == strings.ToUpper(word)
		if i > 0 && !isAcronym {
			words[i] = strings.ToLower(word)
		}
	}
	return strings.Join(words, " ")
}

// wordsOf splits a name such as "TheWALHas2Files" into The, WAL, Has, 2 and Files.
func wordsOf(name string) []string {
	// Letter case cannot show where a word of one letter meets an acronym.
	letters := []rune(strings.ReplaceAll(name, "ADB", "A DB"))
	var spaced strings.Builder
	for i, letter := range letters {
		afterLower := i > 0 && unicode.IsLower(letters[i-1])
		beforeLower := i+1 < len(letters) && unicode.IsLower(letters[i+1])
		startsWord := unicode.IsUpper(letter) && (afterLower || beforeLower)
		startsNumber := unicode.IsDigit(letter) && afterLower
		if startsWord || startsNumber {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(letter)
	}
	return strings.Fields(spaced.String())
}

// NamesIn returns what go test would run of a test file, in the file's order.
func NamesIn(text []byte) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments)
	if err != nil {
		return nil, err
	}

	// An example without an Output comment is only compiled.
	hasOutput := map[string]bool{}
	for _, example := range doc.Examples(file) {
		hasOutput["Example"+example.Name] = example.Output != "" || example.EmptyOutput
	}

	var names []string
	for _, decl := range file.Decls {
		fn, isFunc := decl.(*ast.FuncDecl)
		if !isFunc || fn.Recv != nil {
			continue
		}
		name := fn.Name.Name
		isTest := strings.HasPrefix(name, "Test") && name != "TestMain"
		if isTest || strings.HasPrefix(name, "Fuzz") || hasOutput[name] {
			names = append(names, name)
		}
	}
	return names, nil
}

// Binary is the compiled tests of one package.
type Binary struct {
	Path string
	Dir  string   // the package's folder, in which the tests run
	Env  []string // more variables for their environment
}

// QuickBuild is the flags for every build. They are all the same so that all
// builds share the cache, also those in different folders.
var QuickBuild = []string{
	"-trimpath",
	"-vet=off",
	noDebugInformation,
	"-ldflags=-s -w",
}

// Compiling is faster without debugging information, and so is linking.
const noDebugInformation = "-gcflags=example.com/...=-dwarf=false"

// hasComplained reports whether the go command ran to its end and failed.
func hasComplained(err error) bool {
	exit, ran := errors.AsType[*exec.ExitError](err)
	return ran && exit.Exited()
}

// Compile builds the tests of a package under dir, and writes them to path. If
// the code does not compile it returns a Failure. The error is for a fault of
// the machine.
func Compile(dir, pkg, path string, flags ...string) (Binary, *Failure, error) {
	args := append([]string{"test", "-c", "-o", path}, QuickBuild...)
	args = append(args, flags...)
	out, err := Go(dir, append(args, "./"+pkg)...)
	if hasComplained(err) {
		return Binary{}, newFailure(DoesNotCompile, "", out), nil
	}
	if err != nil {
		return Binary{}, nil, err
	}
	return Binary{Path: path, Dir: filepath.Join(dir, filepath.FromSlash(pkg))}, nil, nil
}

// Build compiles some packages under dir without their tests. Its results are as for Compile.
func Build(dir, packages string) (*Failure, error) {
	out, err := Go(dir, "build", "-trimpath", noDebugInformation, "./"+packages)
	if hasComplained(err) {
		return newFailure(DoesNotCompile, "", out), nil
	}
	return nil, err
}

// Run runs the named tests until one fails. It returns nil if they all pass.
func (b Binary) Run(timeout time.Duration, names ...string) *Failure {
	// The tests' own timeout says where they hang. The process gets a later one,
	// which catches a hang before the tests have started.
	processTimeout := timeout + 5*time.Second
	out, err := execute(b.Dir, b.Env, processTimeout, b.Path,
		"-test.v",
		"-test.failfast",
		"-test.timeout="+timeout.String(),
		"-test.run=^("+strings.Join(names, "|")+")$",
	)
	return Diagnose(out, err, names)
}
