package submission

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// reader reads one submission, and keeps it within the limits.
type reader struct {
	usage    usage
	findings findings
	zipFiles []*os.File // open until the reader is closed
}

func (r *reader) close() {
	for _, file := range r.zipFiles {
		_ = file.Close() // It was only read.
	}
}

// locate returns the entry at a path, as the top of a submission. The path may
// be a link, and it may lead into a zip file.
func (r *reader) locate(path string) (entry, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return entry{}, err
	}
	name := filepath.Base(path)

	info, err := os.Stat(path)
	switch {
	case err == nil:
		return entry{name: name, mode: info.Mode().Type(), diskPath: path}, nil
	case errors.Is(err, fs.ErrPermission) || filepath.Dir(path) == path:
		return entry{}, cannotRead(entry{name: name}, err)
	}

	parent, parentErr := r.locate(filepath.Dir(path))
	if parentErr != nil {
		return entry{}, parentErr
	}
	isInZip := parent.isZip() || parent.archive != nil
	if !isInZip || !parent.canList() {
		return entry{}, cannotRead(entry{name: name}, err)
	}
	return r.locateIn(parent, name)
}

func (r *reader) locateIn(parent entry, name string) (entry, error) {
	entries, err := r.list(parent)
	if err != nil {
		return entry{}, err
	}
	top, ok := entries.find(name)
	if !ok {
		return entry{}, cannotRead(entry{name: name}, fs.ErrNotExist)
	}
	return top.asTop(), nil
}

// asTop returns the entry as the top of a submission of its own.
func (e entry) asTop() entry {
	e.path = ""
	e.depth = 0
	return e
}

// list returns what is in a folder or a zip file.
func (r *reader) list(e entry) (listing, error) {
	if err := r.usage.countEntry(e); err != nil {
		return nil, cannotRead(e, err)
	}

	var entries listing
	var err error
	switch {
	case e.isZip():
		entries, err = r.listZip(e)
	case e.archive != nil:
		entries = listMembers(e, e.archive, e.members)
	default:
		entries, err = listDisk(e)
	}
	if err != nil {
		return nil, cannotRead(e, err)
	}
	return entries, nil
}

func listDisk(folder entry) (listing, error) {
	found, err := os.ReadDir(folder.diskPath)
	if err != nil {
		return nil, err
	}
	var entries listing
	for _, each := range found {
		e := folder.child(each.Name(), each.Type())
		e.diskPath = filepath.Join(folder.diskPath, each.Name())
		entries = append(entries, e)
	}
	return entries, nil
}

var (
	errLink    = errors.New("it is a link, and links are not followed")
	errSpecial = errors.New("it is not an ordinary file")
)

// read returns a file's content.
func (r *reader) read(e entry) ([]byte, error) {
	text, err := r.readWithinLimits(e)
	if err != nil {
		return nil, cannotRead(e, err)
	}
	return text, nil
}

func (r *reader) readWithinLimits(e entry) ([]byte, error) {
	if err := r.usage.countEntry(e); err != nil {
		return nil, err
	}
	file, err := e.open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	// The size that a zip file states may be false, so we count the bytes that come.
	text, err := io.ReadAll(io.LimitReader(file, maxFileMiB*mib+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFileMiB*mib {
		return nil, errFileTooLarge
	}
	r.usage.codeBytes += int64(len(text))
	if r.usage.codeBytes > maxCodeMiB*mib {
		return nil, errTooMuchCode
	}
	return text, nil
}

// open opens an ordinary file. It refuses a named pipe, which would block for ever.
func (e entry) open() (io.ReadCloser, error) {
	switch {
	case e.isLink():
		return nil, errLink
	case !e.mode.IsRegular():
		return nil, errSpecial
	case e.archive != nil:
		return e.openMember()
	default:
		return os.Open(e.diskPath)
	}
}

// cannotRead names the entry that an error is about. It drops the system's own
// mention of the path.
func cannotRead(e entry, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%v cannot be read: %w", e, err)
}
