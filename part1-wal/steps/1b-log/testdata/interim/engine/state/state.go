package state

import "example.com/terrace/shared/vfs"

// Read returns the state of dir. Until step 1d it is a stand-in, which knows nothing.
func Read(fsys vfs.FS, dir string, part int) (State, error) {
	return State{}, nil
}
