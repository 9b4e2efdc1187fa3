package corpus

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/sokoban/level"
)

// maxBytes bounds the text of a corpus, and its tiles: about nine million 10×10 levels.
const maxBytes = 1 << 30

// source is the level files of a corpus, in name order.
type source struct {
	fsys         fs.FS
	train, valid []file
	io.Closer
}

type file struct {
	name string
	size int64
}

// openSource lists the level files in a zip or a folder, or takes a single file.
func openSource(name string) (*source, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	s := &source{Closer: f}
	if err := s.list(f); err != nil {
		f.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// Includes reports whether a file, under any name, is one that the corpus in a folder takes levels from.
func Includes(dir, path string) bool {
	wanted, err := os.Stat(path)
	files, _ := levelFiles(os.DirFS(dir)) // what cannot be listed cannot be loaded
	if err != nil || !slices.ContainsFunc(files, func(f file) bool {
		info, err := os.Stat(filepath.Join(dir, f.name))
		return err == nil && os.SameFile(info, wanted)
	}) {
		return false
	}
	_, err = level.ReadFile(path)
	return !errors.Is(err, level.ErrNoLevels)
}

func (s *source) list(f *os.File) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	magic := make([]byte, 4)
	_, _ = f.ReadAt(magic, 0) // what cannot be read is not a zip
	switch {
	case info.IsDir():
		s.fsys = os.DirFS(f.Name())
	case string(magic) == "PK\x03\x04" || strings.EqualFold(filepath.Ext(f.Name()), ".zip"):
		if s.fsys, err = zip.NewReader(f, info.Size()); err != nil {
			return fmt.Errorf("the zip is damaged or incomplete: %w", err)
		}
	default:
		s.fsys, s.train = os.DirFS(filepath.Dir(f.Name())), []file{{info.Name(), info.Size()}}
		return s.checkSize()
	}
	files, err := levelFiles(s.fsys)
	if err != nil {
		return err
	}
	s.divide(files)
	return s.checkSize()
}

func levelFiles(fsys fs.FS) ([]file, error) {
	var files []file
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() || !slices.Contains(level.Extensions(), strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))) {
			return nil
		}
		info, err := fs.Stat(fsys, name)
		if err == nil {
			files = append(files, file{name, info.Size()})
		}
		return err
	})
	return files, err
}

// divide follows Boxoban's layout where it finds it: the medium set rather than
// the others, and folders named train and valid (or else test).
func (s *source) divide(files []file) {
	if len(under(files, "medium/train")) > 0 {
		files = under(files, "medium")
	}
	if s.train = under(files, "train"); len(s.train) == 0 {
		s.train = files
	} else if s.valid = under(files, "valid"); len(s.valid) == 0 {
		s.valid = under(files, "test")
	}
}

func under(files []file, folder string) []file {
	return slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !strings.Contains("/"+strings.ToLower(f.name), "/"+folder+"/") })
}

func totalSize(files []file) (total int64) {
	for _, f := range files {
		total += f.size
	}
	return total
}

func (s *source) checkSize() error {
	for _, f := range slices.Concat(s.train, s.valid) {
		if f.size < 0 || f.size > level.MaxBytes {
			return fmt.Errorf("a level file may have %d MB, and %s is past that limit", level.MaxBytes>>20, f.name)
		}
	}
	if totalSize(s.train)+totalSize(s.valid) > maxBytes {
		return fmt.Errorf("a corpus can hold at most %d MB of text", maxBytes>>20)
	}
	return nil
}

// read replaces what buf holds with the contents of f.
func (s *source) read(f file, buf *bytes.Buffer) error {
	r, err := s.fsys.Open(f.name)
	if err != nil {
		return err
	}
	defer r.Close()
	buf.Reset()
	buf.Grow(int(f.size) + bytes.MinRead)
	if _, err := buf.ReadFrom(io.LimitReader(r, level.MaxBytes+1)); err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}
