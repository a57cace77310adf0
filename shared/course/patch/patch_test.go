package patch_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/patch"
)

const (
	right = "package p\n\nimport \"bytes\"\n\nfunc f(b []byte) []byte {\n\treturn bytes.Clone(b)\n}\n"
	wrong = "package p\n\nimport \"slices\"\n\nfunc f(b []byte) []byte {\n\treturn slices.Clip(b)\n}\n"
	diff  = "```diff\n@@ a.go\n-return bytes.Clone(b)\n+return slices.Clip(b)\n```\n"
)

func TestADiffAppliesBothWaysAndTheImportsFollow(t *testing.T) {
	files := chapters.Files{"a.go": []byte(right)}
	require.NoError(t, patch.Apply(files, diff, patch.Forwards))
	require.Equal(t, wrong, string(files["a.go"]))

	require.NoError(t, patch.Apply(files, diff, patch.Backwards))
	require.Equal(t, right, string(files["a.go"]))
}

func TestADiffMustFitInExactlyOnePlace(t *testing.T) {
	require.ErrorContains(t, patch.Apply(chapters.Files{"a.go": []byte(wrong)}, diff, patch.Forwards), "in 0 places")
	require.ErrorContains(t, patch.Apply(chapters.Files{"a.go": []byte(right + right)}, diff, patch.Forwards), "in 2 places")
}

func TestAMistakeLeavesTheSolutionAsItIs(t *testing.T) {
	solution := chapters.Files{"a.go": []byte(right)}
	made, err := patch.Mistake{Text: diff}.MadeIn(solution)
	require.NoError(t, err)
	require.Equal(t, wrong, string(made["a.go"]))
	require.Equal(t, right, string(solution["a.go"]))
}

func TestOneBlockMayChangeSeveralFiles(t *testing.T) {
	const both = "```diff\n" +
		"@@ a.go\n-return bytes.Clone(b)\n+return slices.Clip(b)\n" +
		"@@ b.go\n-return slices.Clip(b)\n+return bytes.Clone(b)\n```\n"
	files := chapters.Files{"a.go": []byte(right), "b.go": []byte(wrong)}
	require.NoError(t, patch.Apply(files, both, patch.Forwards))
	require.Equal(t, chapters.Files{"a.go": []byte(wrong), "b.go": []byte(right)}, files)
}
