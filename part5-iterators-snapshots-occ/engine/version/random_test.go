package version_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/table"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/version"
)

// randomKey returns a short key of awkward bytes. Such keys often start with one another.
func randomKey(random *rand.Rand) string {
	key := make([]byte, 1+random.IntN(4))
	for i := range key {
		key[i] = "\x00a\xff"[random.IntN(3)]
	}
	return string(key)
}

func overlaps(meta *table.Meta, smallest, largest string) bool {
	return string(meta.Largest) >= smallest && string(meta.Smallest) <= largest
}

// randomEdit returns an edit of v that removes, moves and adds a few tables, or none. New
// tables get their numbers from firstNumber and the next few, and in no order.
func randomEdit(random *rand.Rand, v *version.Version, firstNumber uint64) version.Edit {
	edit := version.Edit{LastSeq: keys.Seq(random.IntN(3) * random.IntN(50)), Log: random.Uint64N(3) * random.Uint64N(50)}
	var arriving []*table.Meta
	for _, meta := range slices.Concat(v.Levels[:]...) {
		if random.IntN(8) == 0 {
			edit.Removed = append(edit.Removed, meta.Number)
			if random.IntN(2) == 0 {
				arriving = append(arriving, meta)
			}
		}
	}
	for i := range random.Uint64N(5) {
		ends := []string{randomKey(random), randomKey(random)}
		meta := tableOf(random.Uint64()<<16|(firstNumber+i), slices.Min(ends), slices.Max(ends))
		meta.Size = random.Int64N(1 << 40)
		meta.LargeEntries = random.Uint64N(12) / 11
		arriving = append(arriving, meta)
		if random.IntN(4) == 0 {
			edit.Removed = append(edit.Removed, meta.Number, meta.Number) // The Version does not have it.
		}
	}

	// A table that does not fit in its level goes to L0.
	for _, meta := range arriving {
		level := random.IntN(version.NumLevels)
		if slices.ContainsFunc(slices.Concat(v.Levels[level], edit.Added[level]), func(other *table.Meta) bool {
			return other != meta && overlaps(other, string(meta.Smallest), string(meta.Largest))
		}) {
			level = 0
		}
		edit.Added[level] = append(edit.Added[level], meta)
	}
	return edit
}

// editLayout describes an edit by the numbers of its tables.
func editLayout(edit version.Edit) string {
	return fmt.Sprintf("remove %v, add %s", edit.Removed, layout(&version.Version{Levels: edit.Added}))
}

// requireApplied checks that next is what an edit makes of old.
func requireApplied(t *testing.T, old *version.Version, edit version.Edit, next *version.Version) {
	t.Helper()
	input := fmt.Sprintf("%s, after the edit: %s", layout(old), editLayout(edit))
	hasLarge := false
	for level, got := range next.Levels {
		want := slices.DeleteFunc(slices.Clone(old.Levels[level]), func(meta *table.Meta) bool {
			return slices.Contains(edit.Removed, meta.Number)
		})
		want = append(want, edit.Added[level]...)
		require.ElementsMatch(t, numbersOf(want), numbersOf(got), "the tables in L%d of %s", level, input)
		for i, meta := range got {
			require.True(t, slices.Contains(want, meta), "table %d must still be the same *table.Meta, in %s", meta.Number, input)
			hasLarge = hasLarge || meta.LargeEntries > 0
			if i > 0 {
				isInOrder := string(got[i-1].Smallest) < string(meta.Smallest)
				if level == 0 {
					isInOrder = got[i-1].Number > meta.Number
				}
				require.True(t, isInOrder, "L%d is out of order, as %v, in %s", level, numbersOf(got), input)
			}
		}
	}
	require.Equal(t, hasLarge, next.HasLargeEntries, "HasLargeEntries of %s", input)
	require.Equal(t, max(old.LastSeq, edit.LastSeq), next.LastSeq, "LastSeq was %d, and the edit has %d", old.LastSeq, edit.LastSeq)
	require.Equal(t, max(old.Log, edit.Log), next.Log, "Log was %d, and the edit has %d", old.Log, edit.Log)
}

func TestApplyIsRightForRandomEditsAndSharesNoSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	v := &version.Version{}
	for step := range uint64(80) {
		edit := randomEdit(random, v, 10*step)
		if step%10 == 9 {
			edit = version.Edit{}
		}
		before := describe(v) + "\n" + editLayout(edit)
		next := v.Apply(edit)
		require.Equal(t, before, describe(v)+"\n"+editLayout(edit), "Apply must change neither the Version nor the edit")
		requireApplied(t, v, edit, next)

		for level, tables := range next.Levels {
			for i := range tables {
				for _, other := range []version.Level{v.Levels[level], edit.Added[level]} {
					for j := range other {
						if &tables[i] == &other[j] {
							t.Fatalf("L%d of the result shares its memory with the old Version, %s, or with the edit: %s", level, layout(v), editLayout(edit))
						}
					}
				}
			}
		}
		v = next
	}
}

func TestHasLargeEntriesComesFromTheTablesAndNotFromTheOldVersion(t *testing.T) {
	// Below makes such a Version.
	stale := &version.Version{HasLargeEntries: true}
	require.False(t, stale.Apply(version.Edit{}).HasLargeEntries, "the result has no tables")
}

func TestEveryQuestionAboutARandomVersionAgreesWithAWalkOverItsTables(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	v := &version.Version{}
	for step := range uint64(60) {
		v = v.Apply(randomEdit(random, v, 10*step))
		before := describe(v)
		ends := []string{randomKey(random), randomKey(random)}
		key := slices.Min(ends)
		largest := slices.Max(ends)

		var all, covering []string
		var runs [][]uint64
		var size int64
		for level, tables := range v.Levels {
			var overlapping []uint64
			for _, meta := range tables {
				all = append(all, fmt.Sprintf("%d in L%d", meta.Number, level))
				size += meta.Size
				if overlaps(meta, key, key) {
					covering = append(covering, all[len(all)-1])
				}
				if overlaps(meta, key, largest) {
					overlapping = append(overlapping, meta.Number)
				}
				if level == 0 {
					runs = append(runs, []uint64{meta.Number})
				}
			}
			if level > 0 && len(tables) > 0 {
				runs = append(runs, numbersOf(tables))
				require.Equal(t, overlapping, numbersOf(tables.Overlapping([]byte(key), []byte(largest))), "the tables of L%d that overlap %q to %q, in %s", level, key, largest, before)
			}
			require.NotSame(t, v, v.Below(level), "Below(%d) must return a new Version", level)
		}

		requireYields(t, all, v.All(), "All of "+before)
		requireYields(t, covering, v.Covering([]byte(key)), fmt.Sprintf("Covering(%q) of %s", key, before))
		var gotRuns [][]uint64
		for _, run := range v.Runs() {
			gotRuns = append(gotRuns, numbersOf(run))
		}
		require.Equal(t, runs, gotRuns, "the runs of %s", before)
		require.Equal(t, size, v.Size(), "the size of %s", before)
		require.Equal(t, before, describe(v), "no question may change the Version")
	}
}

// requireYields loops over a sequence again and again, and stops one table later each time.
func requireYields(t *testing.T, want []string, tables iter.Seq2[int, *table.Meta], name string) {
	t.Helper()
	for limit := 1; limit <= len(want)+1; limit++ {
		var got []string
		tables(func(level int, meta *table.Meta) bool {
			got = append(got, fmt.Sprintf("%d in L%d", meta.Number, level))
			return len(got) < limit
		})
		wanted := want[:min(limit, len(want))]
		if !slices.Equal(wanted, got) {
			t.Fatalf("a loop that stops after %d tables expected %q and got %q, from %s", limit, wanted, got, name)
		}
	}
}
