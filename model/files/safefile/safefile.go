// Package safefile replaces files by rename, so that a failure or a crash
// leaves the old contents whole.
package safefile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write gives path the bytes that write produces, or leaves it as it was. It
// follows symbolic links, keeps an existing file's permissions, and refuses one
// that is read-only. A device, a pipe or an open stream such as /dev/stdout is
// written to, and never replaced.
func Write(path string, write func(io.Writer) error) error {
	return WriteAll(File{path, write})
}

// WriteBytes is Write for contents already in memory.
func WriteBytes(path string, data []byte) error { return WriteAll(Bytes(path, data)) }

// File is a path, and what produces its contents.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// Bytes is a File whose contents are already in memory.
func Bytes(path string, data []byte) File {
	return File{path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// Create is Write, and first makes the file's folder if that is missing.
func (f File) Create() error {
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
		return err
	}
	return WriteAll(f)
}

// WriteAll is Write for files that belong together: none is replaced until all
// are on the disk.
func WriteAll(files ...File) (err error) {
	drafts := make([]draft, len(files))
	for i := 0; i < len(files) && err == nil; i++ {
		drafts[i], err = files[i].draft()
	}
	for _, d := range drafts {
		err = d.end(err)
	}
	return err
}

// Offer is Write, but asks aside before it replaces any contents. If that gives a
// label, the new contents go to a FreeName instead. It returns the path that has them.
func Offer(path string, write func(io.Writer) error, aside func() (label string)) (string, error) {
	d, err := File{path, write}.draft()
	if old, missing := os.Stat(d.target); err == nil && missing == nil && d.temp != "" && old.Size() > 0 {
		if label := aside(); label != "" {
			d.target = FreeName(d.target, label)
			d.path = d.target
		}
	}
	return d.path, d.end(err)
}

// Check returns what would keep Write from path, and leaves it as it is. A stream
// is not tried, since closing a pipe would end its reader.
func Check(path string) error {
	if _, stream, err := locate(path); err != nil || stream {
		return cannotWrite(path, err)
	}
	d, err := Bytes(path, nil).draft()
	_ = os.Remove(d.temp) // there is none if it could not be made
	return err
}

// A draft is new contents in a temporary file beside their target. A stream has none, and is written at once.
type draft struct{ path, temp, target string }

func (f File) draft() (draft, error) {
	target, stream, err := locate(f.Path)
	d := draft{path: f.Path, target: target}
	var out *os.File
	if err == nil && stream {
		out, err = openStream(target)
	} else if err == nil {
		d.temp = filepath.Join(filepath.Dir(target), fmt.Sprintf(".unmask-%016x.tmp", rand.Uint64()))
		out, err = os.OpenFile(d.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err != nil {
		return d, cannotWrite(f.Path, err)
	}
	if old, err := os.Stat(target); err == nil && !stream {
		_ = out.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	w := bufio.NewWriterSize(out, 1<<16)
	if err = f.Write(w); err == nil {
		err = w.Flush()
	}
	if err == nil && !stream {
		err = out.Sync()
	}
	err = cmp.Or(err, out.Close())
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == out.Name() {
		err = cannotWrite(f.Path, err)
	}
	return d, err
}

// end puts the draft in its target's place, or after a failure throws it away.
func (d draft) end(failure error) error {
	if d.temp == "" {
		return failure
	}
	defer os.Remove(d.temp)
	if failure != nil {
		return failure
	}
	return cannotWrite(d.path, Rename(d.temp, d.target))
}

// Rename is os.Rename, except that on Windows it keeps trying for two seconds
// while another program, such as a virus scanner, holds either file open.
func Rename(from, to string) error { return robustio.Rename(from, to) }

// cannotWrite names the user's path, in place of the temporary one, in an error that may be nil.
func cannotWrite(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	} else if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
