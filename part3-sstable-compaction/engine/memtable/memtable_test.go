package memtable_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/keys"
	"example.com/terrace/part3-sstable-compaction/engine/memtable"
	"example.com/terrace/part3-sstable-compaction/engine/record"
)

func TestGetFindsNothingForAKeyThatHasNoEntry(t *testing.T) {
	m := memtable.New()
	_, found := m.Get([]byte("a"), 9)
	require.False(t, found, "Get(a, 9) in an empty memtable")

	m.Add(keys.New([]byte("bb"), 1, record.Put), []byte("value"))
	for _, user := range []string{"a", "b", "BB", "bb\x00", "bbb", "c"} {
		entry, found := m.Get([]byte(user), 9)
		require.False(t, found, "Get(%q, 9), when the only entry is bb@1", user)
		require.Zero(t, entry, "the entry from Get(%q, 9), which has found nothing", user)
	}
}

func TestAReadSeesTheNewestVersionUpToItsSequenceNumber(t *testing.T) {
	key := []byte("k")
	m := memtable.New()
	m.Add(keys.New(key, 2, record.Put), []byte("old"))
	m.Add(keys.New(key, 4, record.Delete), nil)
	m.Add(keys.New(key, 6, record.Put), []byte("new"))
	m.Add(keys.New([]byte("l"), 1, record.Put), []byte("neighbour"))

	for _, readSeq := range []keys.Seq{0, 1} {
		_, found := m.Get(key, readSeq)
		require.False(t, found, "a read at %d comes before the first write, and must not find the next key instead", readSeq)
	}

	reads := []struct {
		readSeq   keys.Seq
		wantSeq   keys.Seq
		wantValue string
	}{
		{readSeq: 2, wantSeq: 2, wantValue: "old"},
		{readSeq: 3, wantSeq: 2, wantValue: "old"},
		{readSeq: 4, wantSeq: 4}, // A tombstone is found like any other version.
		{readSeq: 5, wantSeq: 4},
		{readSeq: 6, wantSeq: 6, wantValue: "new"},
		{readSeq: 7, wantSeq: 6, wantValue: "new"},
	}
	for _, read := range reads {
		entry, found := m.Get(key, read.readSeq)
		require.True(t, found, "a read at %d must find one of k@2, the tombstone k@4, and k@6", read.readSeq)
		require.Equal(t, "k", string(entry.Key.User), "the user key that a read at %d sees", read.readSeq)
		require.Equal(t, read.wantSeq == 4, entry.Key.IsTombstone(), "whether a read at %d sees a tombstone", read.readSeq)
		require.Equal(t, read.wantSeq, entry.Key.Seq(), "the version that a read at %d sees", read.readSeq)
		require.Equal(t, read.wantValue, string(entry.Value), "the value that a read at %d sees", read.readSeq)
	}
}

func TestEveryEarlierStateCanStillBeRead(t *testing.T) {
	const users, writes = 10, 200
	random := rand.New(rand.NewPCG(2, 2))
	m := memtable.New()

	// states[s] says, for each key, which write was its last when write s was done.
	states := make([][users]keys.Seq, writes+1)
	for seq := keys.Seq(1); seq <= writes; seq++ {
		user := random.IntN(users)
		m.Add(keys.New(fmt.Append(nil, user), seq, record.Put), fmt.Append(nil, seq))
		states[seq] = states[seq-1]
		states[seq][user] = seq
	}

	for readSeq, state := range states {
		for user, want := range state {
			entry, found := m.Get(fmt.Append(nil, user), keys.Seq(readSeq))
			require.Equal(t, want > 0, found, `whether Get("%d", %d) finds a version`, user, readSeq)
			if found {
				require.Equal(t, fmt.Sprint(want), string(entry.Value), `the write that Get("%d", %d) sees`, user, readSeq)
			}
		}
	}
}

func TestGetReturnsTheStoredEntryForKeysAndNumbersOfEveryShape(t *testing.T) {
	long := strings.Repeat("k", 300)
	users := []string{"", "\x00", "A", "a", "a\x00", "ab", long, long + "a", long + "b", "\xfe", "\xff"}
	seqs := []keys.Seq{1, 2, 255, 256, 1 << 32, 1<<32 + 1, 1 << 55, 1<<56 - 1}
	values := []string{"", "same", "same", "other"}

	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 3))
		m := memtable.New()
		var added []keys.Entry
		for _, i := range random.Perm(len(users) * len(seqs))[:25] {
			user := []byte(users[i/len(seqs)])
			entry := keys.Entry{Key: keys.New(user, seqs[i%len(seqs)], record.Delete)}
			if random.IntN(3) > 0 {
				entry.Key = keys.New(user, entry.Key.Seq(), record.Put)
				entry.Value = []byte(values[random.IntN(len(values))])
			}
			m.Add(entry.Key, entry.Value)
			added = append(added, entry)
		}

		for _, user := range users {
			for _, readSeq := range append(seqs, 0) {
				asked := []byte(user)
				got, found := m.Get(asked, readSeq)
				clear(asked) // The entry must be the memtable's, and not be made of this slice.

				want, wantFound := newestAmong(added, user, readSeq)
				require.Equal(t, describeResult(want, wantFound), describeResult(got, found), "Get(%q, %d), with seed %d", user, readSeq, seed)
			}
		}
	}
}

func newestAmong(entries []keys.Entry, user string, readSeq keys.Seq) (newest keys.Entry, found bool) {
	for _, entry := range entries {
		isVisible := string(entry.Key.User) == user && entry.Key.Seq() <= readSeq
		if isVisible && entry.Key.Seq() > newest.Key.Seq() {
			newest = entry
			found = true
		}
	}
	return newest, found
}

func describeResult(entry keys.Entry, found bool) string {
	return fmt.Sprintf("key %q, trailer %#x, value %q, found %v", entry.Key.User, entry.Key.Trailer, entry.Value, found)
}
