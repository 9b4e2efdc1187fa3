// Package safefile replaces files by rename, so that a failure or a crash
// leaves the old contents whole.
package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write gives path the bytes that write produces, or leaves it as it was.
// It follows a symbolic link and keeps an existing file's permissions.
func Write(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		// A device or a pipe has no contents to protect, and must not be replaced.
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return errors.Join(fill(f, write), f.Close())
	}

	temp := filepath.Join(filepath.Dir(path), fmt.Sprintf(".unmask-%016x.tmp", rand.Uint64()))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(temp)
	defer f.Close()
	if exists {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := fill(f, write); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == temp {
			return cannotWrite(path, err)
		}
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if err := os.Rename(temp, path); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// WriteBytes is Write for contents already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func fill(f *os.File, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 1<<16)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

// cannotWrite names the user's path in place of the temporary one.
func cannotWrite(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
