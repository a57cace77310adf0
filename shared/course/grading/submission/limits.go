package submission

import "fmt"

// These are the limits for one submission. The largest real one, a workspace
// with every exercise, has 9,000 files and folders and 24 MiB of code. What is
// not read, such as a database or .git, counts only towards maxIndexMiB and, in
// a compressed zip file inside another, maxInnerZipMiB.
const (
	maxFileMiB     = 8      // for one file that is read, once it is inflated
	maxCodeMiB     = 128    // for all such files
	maxInnerZipMiB = 256    // for all zip files that are inflated out of another
	maxIndexMiB    = 64     // for all zip files' lists of names
	maxEntries     = 50_000 // folders that are opened, and files that are read
	maxDepth       = 32     // folders inside each other
	maxZipDepth    = 4      // zip files inside each other
)

const mib = 1 << 20

var (
	errTooMuchCode    = fmt.Errorf("the code comes to more than the limit of %d MiB", maxCodeMiB)
	errFileTooLarge   = fmt.Errorf("it is larger than the limit of %d MiB for one file", maxFileMiB)
	errInnerZipsLarge = fmt.Errorf("zip files inside another may come to %d MiB at most", maxInnerZipMiB)
	errIndexTooLarge  = fmt.Errorf("its list of names is longer than the limit of %d MiB", maxIndexMiB)
	errTooManyEntries = fmt.Errorf("there are more than the limit of %d folders and Go files", maxEntries)
	errTooDeep        = fmt.Errorf("it is deeper than the limit of %d folders", maxDepth)
	errZipsTooDeep    = fmt.Errorf("zip files may be inside each other %d deep at most", maxZipDepth)
)

// usage is how much of each limit a submission has used.
type usage struct {
	codeBytes     int64
	innerZipBytes int64
	indexBytes    int64
	entries       int
}

// countEntry counts a folder that is about to be opened, or a file to be read.
func (u *usage) countEntry(e entry) error {
	u.entries++
	if u.entries > maxEntries {
		return errTooManyEntries
	}
	if e.depth > maxDepth {
		return errTooDeep
	}
	return nil
}
