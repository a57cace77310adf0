package submission

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

var (
	errDamaged     = errors.New("the zip file is damaged, or is no zip file; ask for it again")
	errEncrypted   = errors.New("the zip file has a password; unpack it, and grade the folder")
	errCompression = errors.New("the zip file has an unusual compression; unpack it, and grade the folder")
	errTwice       = errors.New("the zip file has that name twice")
)

// encryptedFlag is the bit of a member's flags that says that it needs a password.
const encryptedFlag = 1

// archive is an open zip file.
type archive struct {
	content io.ReaderAt
	depth   int // 1 for a zip file on the disk, 2 for one inside that, and so on
}

// listZip opens a zip file, and returns what is at its top.
func (r *reader) listZip(e entry) (listing, error) {
	opened := &archive{depth: 1}
	if e.archive != nil {
		opened.depth = e.archive.depth + 1
	}
	if opened.depth > maxZipDepth {
		return nil, errZipsTooDeep
	}

	content, err := r.zipContent(e)
	if err != nil {
		return nil, err
	}
	opened.content = content
	files, err := r.readIndex(content)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(files, isEncrypted) {
		return nil, errEncrypted
	}

	members, err := membersOf(files)
	if err != nil {
		return nil, err
	}
	return listMembers(e, opened, members), nil
}

func isEncrypted(file *zip.File) bool {
	return file.Flags&encryptedFlag != 0
}

// zipContent returns a zip file's bytes, in a form that can be read at any offset.
func (r *reader) zipContent(e entry) (*io.SectionReader, error) {
	if e.archive != nil {
		return r.innerZipContent(e)
	}

	file, err := os.Open(e.diskPath)
	if err != nil {
		return nil, err
	}
	r.zipFiles = append(r.zipFiles, file)
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(file, 0, info.Size()), nil
}

// innerZipContent does that for a zip file inside another. One that was stored
// as it is can be read in place. One that was compressed has to be inflated.
func (r *reader) innerZipContent(e entry) (*io.SectionReader, error) {
	if len(e.members) > 1 {
		return nil, errTwice
	}
	file := e.members[0].file
	size := file.FileInfo().Size()
	if size < 0 {
		return nil, errDamaged
	}
	if file.Method == zip.Store {
		offset, err := file.DataOffset()
		if err != nil {
			return nil, explainZipError(err)
		}
		return io.NewSectionReader(e.archive.content, offset, size), nil
	}

	if size > maxInnerZipMiB*mib-r.usage.innerZipBytes {
		return nil, errInnerZipsLarge
	}
	r.usage.innerZipBytes += size
	inflating, err := e.openMember()
	if err != nil {
		return nil, err
	}
	defer func() { _ = inflating.Close() }()

	content := make([]byte, size)
	if _, err := io.ReadFull(inflating, content); err != nil {
		return nil, explainZipError(err)
	}
	return io.NewSectionReader(bytes.NewReader(content), 0, size), nil
}

// readIndex reads the list of a zip file's members.
func (r *reader) readIndex(content *io.SectionReader) ([]*zip.File, error) {
	meter := &indexMeter{content: content, usage: &r.usage}
	index, err := zip.NewReader(meter, content.Size())
	meter.done = true

	// With one setting of GODEBUG, archive/zip objects even to a backslash.
	// We judge the names ourselves, in membersOf.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, explainZipError(err)
	}
	return index.File, nil
}

// indexMeter stops archive/zip from reading a list of names that would fill the memory.
type indexMeter struct {
	content io.ReaderAt
	usage   *usage
	done    bool // The list has been read, and further reads are of members.
}

func (m *indexMeter) ReadAt(p []byte, offset int64) (int, error) {
	if !m.done {
		m.usage.indexBytes += int64(len(p))
		if m.usage.indexBytes > maxIndexMiB*mib {
			return 0, errIndexTooLarge
		}
	}
	return m.content.ReadAt(p, offset)
}

// openMember opens a file in a zip file.
func (e entry) openMember() (io.ReadCloser, error) {
	if len(e.members) > 1 {
		return nil, errTwice
	}
	inflating, err := e.members[0].file.Open()
	if err != nil {
		return nil, explainZipError(err)
	}
	return explainingReader{inflating}, nil
}

// explainingReader reads a member, and puts its errors into plain words.
type explainingReader struct {
	io.ReadCloser
}

func (r explainingReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	return n, explainZipError(err)
}

// explainZipError tells a fault of the zip file from a limit or a fault of the disk.
func explainZipError(err error) error {
	_, isFromDisk := errors.AsType[*fs.PathError](err)
	switch {
	case isFromDisk || errors.Is(err, errIndexTooLarge):
		return err
	case errors.Is(err, zip.ErrAlgorithm):
		return errCompression
	default:
		return errDamaged
	}
}

// otherArchiveError says what to do with an archive that is no zip file.
func otherArchiveError(e entry) error {
	const advice = "only zip files are read; unpack it, and grade the folder"
	return fmt.Errorf("%v is a %s archive, and %s", e, archiveSuffix(e.name), advice)
}
