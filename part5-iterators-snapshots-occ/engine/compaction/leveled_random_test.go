package compaction_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/compaction"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// These tests compare the policy with a plain search, on Versions of many shapes.

// sortedBounds are keys in order. Some begin with others, and they differ in length.
var sortedBounds = []string{"\x00", "a", "a\x00", "aa", "aaz", "ab", "b", "ba", "bzzzzzzzzz", "c", "\x80", "\xff", "\xff\xff"}

// randomVersion has levels with spare capacity, where an append would leave its mark.
func randomVersion(random *rand.Rand) *version.Version {
	v := &version.Version{HasLargeEntries: random.IntN(2) == 0}
	number := uint64(1000)
	for level := range v.Levels {
		v.Levels[level] = make(version.Level, 0, 32)
		scale := []int64{1, 100, 1 << 40}[random.IntN(3)]
		add := func(first, last int) {
			meta := sizedTable(sortedBounds[first], sortedBounds[last], scale*(1+random.Int64N(5)))
			number--
			meta.Number = number
			v.Levels[level] = append(v.Levels[level], meta)
		}
		switch {
		case random.IntN(4) == 0: // The level stays empty.
		case level == 0:
			for range 1 + random.IntN(1<<random.IntN(5)) {
				first := random.IntN(len(sortedBounds))
				add(first, min(first+random.IntN(4), len(sortedBounds)-1))
			}
		default:
			first := random.IntN(3)
			for first < len(sortedBounds) {
				last := min(first+random.IntN(3), len(sortedBounds)-1)
				add(first, last)
				first = last + 1 + random.IntN(3)
			}
		}
	}
	return v
}

// overlappedBy looks at every table of next.
func overlappedBy(inputs, next version.Level) version.Level {
	var overlapped version.Level
	for _, meta := range next {
		startsEarlyEnough := func(input *table.Meta) bool { return bytes.Compare(input.Smallest, meta.Largest) <= 0 }
		endsLateEnough := func(input *table.Meta) bool { return bytes.Compare(input.Largest, meta.Smallest) >= 0 }
		if slices.ContainsFunc(inputs, startsEarlyEnough) && slices.ContainsFunc(inputs, endsLateEnough) {
			overlapped = append(overlapped, meta)
		}
	}
	return overlapped
}

func expectedInputs(v *version.Version, level int) *version.Version {
	next := v.Levels[level+1]
	cost := func(meta *table.Meta) float64 {
		return float64(overlappedBy(version.Level{meta}, next).Size()) / float64(meta.Size)
	}
	inputs := &version.Version{}
	inputs.Levels[level] = v.Levels[level]
	if level > 0 {
		cheapest := slices.MinFunc(v.Levels[level], func(a, b *table.Meta) int { return cmp.Compare(cost(a), cost(b)) })
		inputs.Levels[level] = version.Level{cheapest}
	}
	inputs.Levels[level+1] = overlappedBy(inputs.Levels[level], next)
	return inputs
}

// describeFully shows the tables with their sizes, and anything in the levels' spare capacity.
func describeFully(v *version.Version) string {
	var text strings.Builder
	for level, tables := range v.Levels {
		fmt.Fprintf(&text, "\nL%d", level)
		for _, meta := range tables[:cap(tables)] {
			if meta != nil {
				fmt.Fprintf(&text, " %q-%q:%d", meta.Smallest, meta.Largest, meta.Size)
			}
		}
	}
	return text.String()
}

func numbersOf(v *version.Version) []uint64 {
	var numbers []uint64
	for _, meta := range v.All() {
		numbers = append(numbers, meta.Number)
	}
	return numbers
}

func requireJobAndEdit(t *testing.T, v *version.Version, job *compaction.Job, inputs *version.Version, output int, input string) {
	t.Helper()
	require.NotNil(t, job, input)
	require.Equal(t, describe(inputs), describe(&job.Inputs), "the Inputs of %s", input)
	require.Equal(t, output, job.Output, "the Output of %s", input)
	require.NotNil(t, job.Below, "Below of %s", input)
	require.Equal(t, numbersOf(v.Below(output)), numbersOf(job.Below), "the tables in Below of %s", input)
	require.False(t, job.Move, "Move of %s", input)
	require.Zero(t, job.Score, "Score of %s", input)

	edit := job.Edit(version.Level{tableOf("a", "z")})
	slices.Sort(edit.Removed)
	require.Equal(t, slices.Sorted(slices.Values(numbersOf(inputs))), edit.Removed, "the tables that are removed by %s", input)
	require.Equal(t, fmt.Sprintf("L%d a-z", output), describe(&version.Version{Levels: edit.Added}), "the tables that are added by %s", input)
}

func TestJobsForRandomVersionsAreThoseOfAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 10))
	for range 150 {
		v := randomVersion(random)
		before := describeFully(v)
		for level := range version.NumLevels - 1 {
			input := fmt.Sprintf("MergeLevel(v, %d), where v is %s", level, before)
			job := policy.MergeLevel(v, level)
			if len(v.Levels[level]) == 0 {
				require.Nil(t, job, input)
				continue
			}
			requireJobAndEdit(t, v, job, expectedInputs(v, level), level+1, input)
		}

		// With tables so large, everything fits in the deepest level that is in use.
		roomy := compaction.Policy{TableSize: 1 << 60}
		deepest := 1
		for level := range v.All() {
			deepest = max(deepest, level)
		}
		if v.Size() > 0 {
			requireJobAndEdit(t, v, roomy.MergeAll(v), v, deepest, "MergeAll(v), where v is "+before)
		}
		require.Equal(t, before, describeFully(v), "a Version that readers share must be neither changed nor appended to")
	}
}

func TestCostsThatDifferByOneByteInABillionAreToldApart(t *testing.T) {
	const size = 1 << 30
	v := &version.Version{}
	v.Levels[1] = version.Level{sizedTable("a", "b", size), sizedTable("c", "d", size)}
	v.Levels[2] = version.Level{sizedTable("a", "b", size+1), sizedTable("c", "d", size)}

	requireJob(t, v, policy.MergeLevel(v, 1), "L1 c-d; L2 c-d", 2)
}

func TestCapacityFollowsAnyTableSize(t *testing.T) {
	for _, size := range []int64{1, 4 << 20, 1 << 50, math.MaxInt64} {
		want := 4 * float64(size)
		for level := 1; level < version.NumLevels; level++ {
			got := compaction.Policy{TableSize: size}.Capacity(level)
			require.InEpsilon(t, want, got, 1e-9, "Capacity(%d), for tables of %d bytes", level, size)
			want *= 10
		}
	}
}

func TestEverythingGoesDeeperFromWhicheverLevelIsTheDeepest(t *testing.T) {
	for deepest := 1; deepest < version.NumLevels; deepest++ {
		v := &version.Version{HasLargeEntries: true}
		v.Levels[0] = version.Level{sizedTable("a", "b", 1)}
		v.Levels[deepest] = version.Level{sizedTable("a", "b", 1), sizedTable("c", "d", int64(policy.Capacity(deepest))-3)}
		requireJob(t, v, policy.MergeAll(v), describe(v), deepest)

		v.Levels[0][0].Size++
		requireJob(t, v, policy.MergeAll(v), describe(v), min(deepest+1, version.NumLevels-1))
	}
}
