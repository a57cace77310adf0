package version_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/keys"
	"example.com/terrace/part4-transactions-2pl/engine/version"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// replacingEdit returns an edit that adds the table with this number, in place of the one before it.
func replacingEdit(number uint64) version.Edit {
	added := tableOf(number, "a", "b")
	added.Garbage = int64(number)
	added.LargeEntries = number % 2

	edit := adding(3, added)
	edit.Removed = []uint64{number - 1}
	if number%3 == 0 {
		edit.Log = number
	}
	return edit
}

// syncedBytes asks the disk how much of the manifest is durable.
func syncedBytes(t *testing.T, disk *simdisk.Disk) int64 {
	t.Helper()
	data, err := vfs.ReadFile(disk.AfterCrash(simdisk.Loss{}), manifestPath)
	require.NoError(t, err, "the manifest must survive a power cut")
	return int64(len(data))
}

func TestANewManifestIsDurableAndReplacesAnyOldOne(t *testing.T) {
	for _, v := range []*version.Version{{}, exampleVersion()} {
		disk := diskWithManifest(t, exampleManifestBytes(t))
		manifest, err := version.CreateManifest(disk, manifestPath, v)
		require.NoError(t, err, "CreateManifest")

		history := readManifest(t, disk.AfterCrash(simdisk.Loss{}), "after CreateManifest and a power cut")
		require.Equal(t, describe(v), describe(history.Latest), "the Version that CreateManifest was given")
		require.Equal(t, syncedBytes(t, disk), manifest.SyncedSize(), "SyncedSize after CreateManifest")
	}
}

func TestAManifestHasExactlyTheBytesOfTheExample(t *testing.T) {
	first := adding(2, tableOf(5, "a", "z"))
	first.LastSeq = 7
	first.Log = 2
	second := adding(3, tableOf(9, "a", "pear"))
	second.Added[3][0].Size = 300
	second.Removed = []uint64{5}

	disk := simdisk.New()
	empty := &version.Version{}
	v := empty.Apply(first)
	manifest, err := version.CreateManifest(disk, manifestPath, v)
	require.NoError(t, err, "CreateManifest")
	require.NoError(t, manifest.Record(second, v.Apply(second)), "Record")

	data, err := vfs.ReadFile(disk, manifestPath)
	require.NoError(t, err)
	require.Equal(t, exampleManifestBytes(t), data, "the file must have three records: all tables, the edit, and an empty edit")
	require.EqualValues(t, thirdRecordAt, syncedBytes(t, disk), "the edit must be synced, and the empty edit must not be")
}

func TestTheManifestIsDurableAfterEachEdit(t *testing.T) {
	disk := simdisk.New()
	v := exampleVersion()
	manifest, err := version.CreateManifest(disk, manifestPath, v)
	require.NoError(t, err, "CreateManifest")

	for number := uint64(110); number < 150; number++ {
		edit := replacingEdit(number)
		v = v.Apply(edit)
		require.NoError(t, manifest.Record(edit, v), "Record")
		when := fmt.Sprint("after the edit that adds table ", number)

		history := readManifest(t, disk.AfterCrash(simdisk.Loss{}), when+" and a power cut")
		require.Equal(t, describe(v), describe(history.Latest), "the latest Version %s and a power cut", when)
		history = readManifest(t, disk, when)
		require.Equal(t, describe(v), describe(history.Previous), "no power cut can undo a recorded edit, so Previous must have it too, %s", when)

		require.Equal(t, syncedBytes(t, disk), manifest.SyncedSize(), "SyncedSize %s", when)
		require.Equal(t, 1, disk.OpenFiles(), "the files that are open %s", when)
	}
}

func TestTheManifestIsRewrittenAfterEightEditsAndOneMoreForEachTable(t *testing.T) {
	disk := simdisk.New()
	v := &version.Version{}
	manifest, err := version.CreateManifest(disk, manifestPath, v)
	require.NoError(t, err, "CreateManifest")

	var number uint64
	var rewrites []uint64
	disk.SetHook(func(op simdisk.Op) error {
		if op.Kind == simdisk.Rename {
			rewrites = append(rewrites, number)
		}
		return nil
	})
	for number = 1; number <= 65; number++ {
		key := fmt.Sprint(number)
		edit := adding(int(number%version.NumLevels), tableOf(number, key, key))
		v = v.Apply(edit)
		require.NoError(t, manifest.Record(edit, v), "Record")
	}
	// There are 8+0 edits before the first rewrite, then 8+9, and then 8+27.
	require.Equal(t, []uint64{9, 27, 63}, rewrites, "which calls of Record rewrite the file, if it starts with no tables and each adds one")
	require.Equal(t, describe(v), describe(readManifest(t, disk, "at the end").Latest), "the Version at the end")
}

func TestEveryKindOfEditIsAppendedAndCountedUntilARewriteTakesItsPlace(t *testing.T) {
	for _, tableCount := range []int{0, 1, 150} {
		var all version.Edit
		for number := range tableCount {
			key := fmt.Sprint(number)
			level := number % version.NumLevels
			all.Added[level] = append(all.Added[level], tableOf(uint64(number), key, key))
		}
		v := new(version.Version).Apply(all)
		disk := simdisk.New()
		manifest, err := version.CreateManifest(disk, manifestPath, v)
		require.NoError(t, err, "CreateManifest")

		var done []simdisk.Kind // the writes and syncs of the file that is the manifest, up to any rename
		hook := func(op simdisk.Op) error {
			isChange := op.Is(simdisk.Write, manifestPath) || op.Is(simdisk.Sync, manifestPath) || op.Kind == simdisk.Rename
			if isChange && !slices.Contains(done, simdisk.Rename) {
				done = append(done, op.Kind)
			}
			return nil
		}
		disk.SetHook(hook)
		for call := 1; call <= 8+tableCount+1; call++ {
			edits := []version.Edit{{}, {LastSeq: keys.Seq(call)}, {Log: uint64(call)}, {Removed: []uint64{uint64(call)}}}
			edit := edits[call%len(edits)]
			v = v.Apply(edit)
			before := layout(v)
			done = nil
			require.NoError(t, manifest.Record(edit, v), "Record")
			require.Equal(t, before, layout(v), "Record must not change the Version")

			want := []simdisk.Kind{simdisk.Write, simdisk.Sync, simdisk.Write}
			if call > 8+tableCount {
				want = []simdisk.Kind{simdisk.Rename}
			}
			require.Equal(t, want, done, "what call %d of Record does to a manifest that was created with %d tables, for an edit that adds none", call, tableCount)
		}

		fresh := simdisk.New()
		_, err = version.CreateManifest(fresh, manifestPath, v)
		require.NoError(t, err, "CreateManifest")
		require.Equal(t, fresh.Used(), disk.Used(), "a rewritten manifest must have one record, and so be as long as a new one")
		require.Equal(t, describe(v), describe(readManifest(t, disk, "after the rewrite").Previous), "the Version in that record")
	}
}

// A manifestRun creates a manifest in place of the example, and records enough edits to
// have it rewritten once. It stops at the first error.
type manifestRun struct {
	manifest *version.Manifest
	durable  *version.Version // what the calls that have returned add up to
	pending  *version.Version // the same, with the call that is under way
}

func (r *manifestRun) run(disk *simdisk.Disk) error {
	r.pending = &version.Version{Log: 3}
	manifest, err := version.CreateManifest(disk, manifestPath, r.pending)
	if err != nil {
		return err
	}
	r.manifest = manifest
	for number := uint64(10); number < 20; number++ {
		r.durable = r.pending
		edit := replacingEdit(number)
		r.pending = r.durable.Apply(edit)
		if err := manifest.Record(edit, r.pending); err != nil {
			return err
		}
	}
	return nil
}

// newManifestRun returns a run, and a disk on which the example is durable.
func newManifestRun(t *testing.T) (*manifestRun, *simdisk.Disk) {
	t.Helper()
	keepAll := simdisk.Loss{Data: simdisk.DataKept, Names: simdisk.NamesKept}
	disk := diskWithManifest(t, exampleManifestBytes(t)).Crash(keepAll)
	return &manifestRun{durable: readManifest(t, disk, "of the example").Latest}, disk
}

func (r *manifestRun) requireOldOrNew(t *testing.T, disk *simdisk.Disk, when string) {
	t.Helper()
	got := describe(readManifest(t, disk, when).Latest)
	require.Contains(t, []string{describe(r.durable), describe(r.pending)}, got, "%s, the manifest must have the old Version or the new", when)
}

func TestAPowerCutAtAnyPointLeavesTheOldVersionOrTheNew(t *testing.T) {
	losses := []simdisk.Loss{
		{},
		{Data: simdisk.DataLost, Names: simdisk.NamesKept},
		{Data: simdisk.DataHalved, Names: simdisk.NamesLastOnly},
		{Data: simdisk.DataReordered, Names: simdisk.NamesSome, Seed: 1},
	}
	r, disk := newManifestRun(t)
	disk.SetHook(func(op simdisk.Op) error {
		for _, loss := range losses {
			r.requireOldOrNew(t, disk.AfterCrash(loss), fmt.Sprintf("after a power cut before %v (%v)", op, loss))
		}
		return nil
	})
	require.NoError(t, r.run(disk), "no operation has failed")
}

func TestAnyDiskErrorIsReportedAndLeavesTheOldVersionOrTheNew(t *testing.T) {
	for failing := 1; ; failing++ {
		r, disk := newManifestRun(t)
		operations := 0
		var failed simdisk.Op
		disk.SetHook(func(op simdisk.Op) error {
			operations++
			if operations != failing {
				return nil
			}
			failed = op
			return simdisk.ErrFull
		})
		err := r.run(disk)
		disk.SetHook(nil)
		if operations < failing {
			require.NoError(t, err, "no operation has failed")
			return
		}

		when := fmt.Sprintf("after operation %d has failed, which is %v", failing, failed)
		onlyTidiesUp := failed.Kind == simdisk.Remove || failed.Is(simdisk.Close, ".tmp")
		if !onlyTidiesUp {
			require.ErrorIs(t, err, simdisk.ErrFull, "the error %s", when)
		}
		if r.manifest != nil {
			require.NoError(t, r.manifest.Close(), "Close %s", when)
		}
		require.Zero(t, disk.OpenFiles(), "the files that stay open %s", when)
		r.requireOldOrNew(t, disk, when)
	}
}

func TestCloseClosesTheFileOnceAndReportsAFailure(t *testing.T) {
	for _, fault := range []error{nil, simdisk.ErrIO} {
		disk := simdisk.New()
		manifest, err := version.CreateManifest(disk, manifestPath, exampleVersion())
		require.NoError(t, err, "CreateManifest")
		edit := replacingEdit(10)
		require.NoError(t, manifest.Record(edit, exampleVersion().Apply(edit)), "Record")

		synced := syncedBytes(t, disk)
		disk.FailNext(simdisk.Close, "", fault)
		require.ErrorIs(t, manifest.Close(), fault, "Close must return what the disk has said")
		require.Zero(t, disk.OpenFiles(), "the files that are open after Close")
		require.NoError(t, manifest.Close(), "a second Close must do nothing")
		require.Equal(t, synced, syncedBytes(t, disk), "Close must not sync the file")
		require.Equal(t, synced, manifest.SyncedSize(), "SyncedSize after Close")
	}
}
