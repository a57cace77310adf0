package submission

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/course/chapters"
)

func TestAZipWithANameThatLeadsOutsideIsRefused(t *testing.T) {
	for _, name := range []string{"../a", "a/../../b", `..\a`, "/a", `\\host\a`, `C:\a`, "c:a", ".git/.."} {
		_, err := readFiles(t, zipped(t, "a.zip", together(track("alice"), file(name, ""))))
		require.ErrorContains(t, err, "leads outside", name)
	}

	work, err := readFiles(t, zipped(t, "a.zip", together(track("alice"), file("..a/b..", ""))))
	requireTrackBy(t, "alice", work, err)
}

func TestAZipThatCannotBeReadSaysWhy(t *testing.T) {
	whole := zippedWith(t, "a.zip", track("alice"), store)["a.zip"]
	cases := []struct {
		files chapters.Files
		want  error
	}{
		{file("a.zip", ""), errDamaged},
		{chapters.Files{"a.zip": whole[:len(whole)/2]}, errDamaged},
		{chapters.Files{"a.zip": bytes.Replace(whole, []byte("alice"), []byte("alicf"), 1)}, errDamaged},
		{zippedWith(t, "a.zip", track("alice"), encrypt), errEncrypted},
		{zipped(t, "a.zip", together(track("alice"), file(`engine\db.go`, ""))), errTwice},
		{rawZip(t, &zip.FileHeader{Name: "inner.zip", Method: 14}), errCompression},
	}
	for _, c := range cases {
		// The exercise beside it must not make it seem that this was all.
		_, err := readFiles(t, c.files, under("ex3.4/", exercise("3.4", "alice")))
		require.ErrorIs(t, err, c.want)
		require.ErrorContains(t, err, "a.zip")
	}
}

// rawZip returns a.zip with one empty member, whatever its header claims.
func rawZip(t *testing.T, header *zip.FileHeader) chapters.Files {
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	_, err := writer.CreateRaw(header)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return chapters.Files{"a.zip": content.Bytes()}
}

func TestAZipThatTheTeacherHasUnpackedIsNoObstacle(t *testing.T) {
	stored := zippedWith(t, "mydb.zip", track("alice"), store)["mydb.zip"]
	damaged := chapters.Files{"mydb.zip": bytes.Replace(stored, []byte("alice"), []byte("alicf"), 1)}
	for _, packed := range []chapters.Files{damaged, zippedWith(t, "mydb.zip", track("alice"), encrypt)} {
		work, err := readFiles(t, packed, under("mydb/", track("alice")))
		requireTrackBy(t, "alice", work, err)
		require.Len(t, work.Notes, 1)
	}
}

func TestNoDamageToAZipChangesTheCodeThatIsRead(t *testing.T) {
	whole := zipped(t, "a.zip", track("alice"))["a.zip"]
	inFolderWith(t)
	for i := range whole {
		damaged := bytes.Clone(whole)
		damaged[i] ^= 0x55
		require.NoError(t, chapters.Files{"a.zip": damaged}.WriteTo("."))

		// The format has no checksum for a name, so a file may still come under a wrong one.
		work, _ := read("a.zip")
		if text, ok := work.Track["engine/db.go"]; ok {
			require.Equal(t, code("alice"), text, "with byte %d damaged", i)
		}
	}
}

func TestOneFileMayBeAsLargeAsTheLimit(t *testing.T) {
	largest := strings.Repeat(" ", maxFileMiB*mib)
	_, err := readFiles(t, zipped(t, "a.zip", together(track("alice"), file("a.go", largest))))
	require.NoError(t, err)

	_, err = readFiles(t, zipped(t, "a.zip", together(track("alice"), file("a.go", largest+" "))))
	require.ErrorIs(t, err, errFileTooLarge)
}

// searchAfter searches the present folder with a reader that has used up part of its limits.
func searchAfter(t *testing.T, used usage) error {
	r := reader{usage: used}
	defer r.close()
	top, err := r.locate(".")
	require.NoError(t, err)
	return r.search(top)
}

func TestTheLimitsAreForAllOfASubmission(t *testing.T) {
	inFolderWith(t, zipped(t, "outer.zip", zipped(t, "inner.zip", track("alice"))))
	require.NoError(t, searchAfter(t, usage{}))
	require.ErrorIs(t, searchAfter(t, usage{codeBytes: maxCodeMiB*mib - 10}), errTooMuchCode)
	require.ErrorIs(t, searchAfter(t, usage{innerZipBytes: maxInnerZipMiB*mib - 50}), errInnerZipsLarge)
	require.ErrorIs(t, searchAfter(t, usage{indexBytes: maxIndexMiB*mib - 50}), errIndexTooLarge)
	require.ErrorIs(t, searchAfter(t, usage{entries: maxEntries - 5}), errTooManyEntries)
}

func TestADatabaseAndGitDoNotCount(t *testing.T) {
	files := together(track("alice"), file("db/large.sst", strings.Repeat(" ", maxFileMiB*mib+1)))
	for i := range 100 {
		files[fmt.Sprintf("db/%d.sst", i)] = nil
		files[fmt.Sprintf(".git/objects/%d/a", i)] = nil
	}
	inFolderWith(t, zipped(t, "a.zip", files))
	require.NoError(t, searchAfter(t, usage{entries: maxEntries - 20, codeBytes: maxCodeMiB*mib - 1000}))
}

func TestAnInnerZipIsRefusedByItsStatedSizeBeforeItIsInflated(t *testing.T) {
	_, err := readFiles(t, rawZip(t, &zip.FileHeader{Name: "b.zip", Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	require.ErrorIs(t, err, errInnerZipsLarge)
}

func TestFoldersAndZipsMayNotNestWithoutEnd(t *testing.T) {
	_, err := readFiles(t, zipped(t, "a.zip", under(strings.Repeat("a/", maxDepth), track("alice"))))
	require.ErrorIs(t, err, errTooDeep)

	files := track("alice")
	for range maxZipDepth {
		files = zipped(t, "a.zip", files)
	}
	work, err := readFiles(t, files)
	requireTrackBy(t, "alice", work, err)

	_, err = readFiles(t, zipped(t, "a.zip", files))
	require.ErrorIs(t, err, errZipsTooDeep)
}

func TestEveryByteOfAnOldNameHasACharacter(t *testing.T) {
	require.Equal(t, "Çüß\u00a0", decodeName("\x80\x81\xe1\xff"))
}

func TestANameCannotSteerTheTerminal(t *testing.T) {
	_, err := readFiles(t, zipped(t, "a.zip", file("\x1b[2J\n.rar", "")))
	require.ErrorContains(t, err, `"a.zip/?[2J?.rar"`)
}
