package exercise

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gotest"
)

// In this module the test passes, and the fuzz seed and the example both fail.
var halfRight = chapters.Files{
	"go.mod":           []byte("module half\n\ngo 1.26\n"),
	"half/half.go":     []byte("package half\n\nfunc Of(n int) int { return n - 1 }\n"),
	"half/x/x_test.go": []byte("package x\n\nimport \"testing\"\n\nfunc TestOfAnotherPackage(*testing.T) {}\n"),
	"half/half_test.go": []byte(`package half

import (
	"fmt"
	"testing"
)

func TestTwo(t *testing.T) {
	if Of(2) != 1 {
		t.Fail()
	}
}

func FuzzOf(f *testing.F) {
	f.Add(8)
	f.Fuzz(func(t *testing.T, n int) {
		if Of(n) != n/2 {
			t.Fail()
		}
	})
}

func ExampleOf() {
	fmt.Println(Of(6))
	// Output: 3
}
`),
}

func TestAWholePackageIncludesItsFuzzTestsAndExamples(t *testing.T) {
	names, err := Tests{Package: "half"}.namesIn(halfRight)
	require.NoError(t, err)
	require.Equal(t, []string{"TestTwo", "FuzzOf", "ExampleOf"}, names)
}

func TestAFailingFuzzSeedOrExampleCostsTheMark(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, halfRight.WriteTo(dir))
	runner, err := gotest.NewRunner(dir, nil)
	require.NoError(t, err)
	defer runner.Close()

	for _, name := range []string{"FuzzOf", "ExampleOf"} {
		e := Exercise{Tests: []Tests{{Package: "half", Names: []string{"TestTwo", name}}}}
		failure, err := e.firstFailure(runner, halfRight, time.Minute)
		require.NoError(t, err)
		require.NotNil(t, failure, "%s must be run", name)
		require.Equal(t, "fails "+name, failure.Reason())
	}
}

func TestATestThatIsInTwoSetsCountsOnce(t *testing.T) {
	e := Exercise{Tests: []Tests{{Package: "half", Names: []string{"FuzzOf"}}, {Package: "half"}}}
	tests, err := e.AllTests(halfRight)
	require.NoError(t, err)
	require.Equal(t, []gotest.Test{
		{Package: "half", Name: "FuzzOf"},
		{Package: "half", Name: "TestTwo"},
		{Package: "half", Name: "ExampleOf"},
	}, tests)
}
