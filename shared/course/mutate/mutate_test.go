package mutate_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
	"example.com/terrace/shared/course/mutate"
)

const code = `package p

func Size(n int, name string) string {
	if n < 10 && name != "" {
		name = name + " is small"
	}
	return name
}
`

// The test has no case at the boundary, and none without a name.
const weakTest = `package p

import "testing"

func TestSize(t *testing.T) {
	if Size(1, "a") != "a is small" || Size(20, "a") != "a" {
		t.Fail()
	}
}
`

func TestTheSurvivorsAreTheCasesThatNoTestHas(t *testing.T) {
	course, err := chapters.Here()
	require.NoError(t, err)
	const goMod = "module m\n\ngo 1.26.0\n\nrequire %[1]s v0.0.0\n\nreplace %[1]s => %[2]q\n"
	files := chapters.Files{
		"go.mod":      fmt.Appendf(nil, goMod, chapters.Module, course.Root()),
		"p/p.go":      []byte(code),
		"p/p_test.go": []byte(weakTest),
	}
	dir := t.TempDir()
	require.NoError(t, files.WriteTo(dir))

	mutants, err := mutate.Find("p/p.go", files["p/p.go"])
	require.NoError(t, err)
	result, err := mutate.Test(dir, files, mutants, []gotest.Test{{Package: "p", Name: "TestSize"}})
	require.NoError(t, err)

	var survivors []string
	for _, m := range result.Survived {
		survivors = append(survivors, m.Change)
	}
	require.Equal(t, []string{`always true: name != ""`, "<= for < in n < 10"}, survivors)
	require.Len(t, result.Caught, 4)
}
