package table

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/lru"
	"example.com/terrace/shared/vfs"
)

// A filePool keeps the most recently used table files open. A reader borrows a file
// only for the length of one read. So any number of tables can be in use, with only
// a few files open.
type filePool struct {
	fs  vfs.FS
	dir string

	// Reading from a file takes mu in shared mode. Opening or closing a file takes it
	// in exclusive mode. So no file is closed in the middle of a read.
	mu        sync.RWMutex
	openFiles *lru.Cache[uint64, vfs.Reader] // by table number
	closed    bool
}

func newFilePool(fsys vfs.FS, dir string, maxOpen int) *filePool {
	closeFile := func(file vfs.Reader) { file.Close() }
	openFiles := lru.New[uint64](int64(maxOpen), closeFile)
	return &filePool{fs: fsys, dir: dir, openFiles: openFiles}
}

func (p *filePool) pathOf(meta *Meta) string {
	return filepath.Join(p.dir, filename.Table(meta.Number))
}

// A pooledFile is a table's file, which the pool opens whenever it is needed.
type pooledFile struct {
	pool *filePool
	meta *Meta
}

// ReadAt implements io.ReaderAt.
func (f pooledFile) ReadAt(buffer []byte, offset int64) (int, error) {
	n, err := f.pool.readIfOpen(f.meta, buffer, offset)
	if errors.Is(err, errNotOpen) {
		return f.pool.openAndRead(f.meta, buffer, offset)
	}
	return n, err
}

var errNotOpen = errors.New("the table's file is not open")

// readIfOpen reads from a table's file, or returns errNotOpen. It holds mu in shared mode.
func (p *filePool) readIfOpen(meta *Meta, buffer []byte, offset int64) (int, error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	file, isOpen := p.openFiles.Get(meta.Number)
	if !isOpen {
		return 0, errNotOpen
	}
	return file.ReadAt(buffer, offset)
}

// openAndRead opens a table's file, adds it to the pool, and reads from it. It holds mu
// in exclusive mode. After closeAll, it returns fs.ErrClosed.
func (p *filePool) openAndRead(meta *Meta, buffer []byte, offset int64) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return 0, fs.ErrClosed
	}
	file, err := p.open(meta)
	if err != nil {
		return 0, err
	}
	p.openFiles.Add(meta.Number, file, 1) // If too many are open, this closes the oldest.
	return file.ReadAt(buffer, offset)
}

// open opens a table's file, and checks that it has the size that it should have.
func (p *filePool) open(meta *Meta) (vfs.Reader, error) {
	path := p.pathOf(meta)
	file, err := p.fs.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, corrupt.File(path, "the file is missing")
	}
	if err != nil {
		return nil, err
	}
	size := file.Size()
	if size != meta.Size {
		file.Close()
		problem := fmt.Sprintf("the file has %d bytes, not %d", size, meta.Size)
		return nil, corrupt.At(path, min(size, meta.Size), problem)
	}
	return file, nil
}

// closeOne closes a table's file, if it is open.
func (p *filePool) closeOne(number uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.openFiles.Remove(number)
}

// closeAll closes every file, for good.
func (p *filePool) closeAll() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.openFiles.Clear()
}
