package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks is as many as Linux follows.
const maxLinks = 40

// locate says where a path leads, and whether that is a stream, with no contents of its own to replace. It follows links
// one at a time: EvalSymlinks fails on one whose file does not exist yet, and takes /dev/stdout to the file behind it.
func locate(path string) (target string, stream bool, err error) {
	for range maxLinks {
		// Neither part is cleaned: ".." after a link leaves the link's target.
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir = resolved + string(filepath.Separator)
			path = filepath.Join(resolved, name)
		}
		old, err := os.Lstat(path)
		if err == nil && old.Mode()&fs.ModeSymlink == 0 {
			old, err = os.Stat(path) // which differs for Windows's other reparse points
		}
		switch {
		case isDescriptor(path), errors.Is(err, fs.ErrNotExist):
			return path, isDescriptor(path), nil
		case err != nil:
			return "", false, err
		case old.Mode().IsRegular() && old.Mode().Perm()&0o222 == 0: // a rename would not ask
			return "", false, errors.New("it is read-only")
		case old.Mode()&fs.ModeSymlink == 0:
			return path, !old.Mode().IsRegular(), nil
		}
		if path, err = os.Readlink(path); err != nil {
			return "", false, err
		}
		if !filepath.IsAbs(path) {
			path = dir + path
		}
	}
	return "", false, errors.New("its symbolic links go round in a circle")
}

// Target returns the file that Write would make or replace. It refuses a folder, a device and a stream.
func Target(path string) (string, error) {
	target, stream, err := locate(path)
	if stream {
		err = errors.New("it is not a file")
	}
	return target, cannotWrite(path, err)
}
