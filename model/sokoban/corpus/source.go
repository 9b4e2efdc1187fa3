package corpus

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
)

// maxBytes bounds the text of a corpus, and its tiles: about nine million 10×10 levels.
const maxBytes = 1 << 30

// source is the files of a corpus.
type source struct {
	fsys         fs.FS
	train, valid []textfile.File
	skipped      []string // each file that gives no levels, and why
}

// sourceOf takes a folder, a zip, or a single file.
func sourceOf(f *os.File) (*source, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	magic := make([]byte, 4)
	_, _ = f.ReadAt(magic, 0) // what cannot be read is not a zip
	switch {
	case info.IsDir():
		return list(os.DirFS(f.Name()))
	case string(magic) == "PK\x03\x04" || textfile.Ending(f.Name()) == "zip":
		return unzip(f, info.Size())
	}
	return &source{fsys: os.DirFS(filepath.Dir(f.Name())), train: []textfile.File{{Name: info.Name(), Size: info.Size()}}}, nil
}

func unzip(r io.ReaderAt, size int64) (*source, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return nil, fmt.Errorf("the zip is damaged or incomplete: %w", err)
	}
	return list(archive)
}

func list(fsys fs.FS) (*source, error) {
	files, err := textfile.List(fsys)
	// A run resumes only on the same levels in the same order, so files with the usual endings stay in name order.
	if slices.ContainsFunc(files, numbered) {
		slices.SortFunc(files, textfile.ByNumber)
	}
	s := &source{fsys: fsys}
	_, zipped := fsys.(*zip.Reader)
	for _, f := range files {
		switch {
		case zipped && errors.Is(f.Err, textfile.ErrDocument): // every repository's zip has a README
		case f.Err != nil:
			s.skip(f, f.Err)
		case !named(f.Name) && textfile.CheckEnding(f.Name, "csv", "tsv", "xml", "ndjson", "boxoban", "npy") != nil:
			s.skip(f, "its ending is that of another kind of file")
		case !named(f.Name) && f.Size > level.MaxBytes:
			s.skip(f, fmt.Sprintf("it is larger than the limit of %d MB", level.MaxBytes>>20))
		default:
			s.train = append(s.train, f)
		}
	}
	s.divide()
	return s, err
}

func (s *source) skip(f textfile.File, why any) {
	s.skipped = append(s.skipped, fmt.Sprintf("%s: %v", f.Name, why))
}

// named reports whether a file's ending promises levels.
func named(name string) bool { return slices.Contains(level.Extensions(), textfile.Ending(name)) }

// numbered reports whether a file's ending is a number, as in screen.2.
func numbered(f textfile.File) bool {
	_, err := strconv.Atoi(textfile.Ending(f.Name))
	return err == nil && f.Err == nil
}

// heldOutFolders are the names that the held-out part goes by, the best first.
var heldOutFolders = []string{"valid", "val", "validation", "dev", "eval", "test"}

// divide follows Boxoban's layout where it finds it: the medium set rather than
// the others, and a folder named train beside one for the held-out part.
func (s *source) divide() {
	if medium, _ := under(s.train, "medium/train"); medium != nil {
		s.train, _ = under(s.train, "medium")
	}
	all := s.train
	train, rest := under(all, "train")
	if train == nil || rest == nil {
		return
	}
	s.train = train
	for _, name := range heldOutFolders {
		if s.valid == nil {
			s.valid, _ = under(all, name)
			_, rest = under(rest, name)
		}
	}
	for _, f := range rest {
		s.skip(f, "it is in neither the train folder nor the held-out one")
	}
}

func under(files []textfile.File, folder string) (inside, outside []textfile.File) {
	for _, f := range files {
		if strings.Contains("/"+strings.ToLower(f.Name), "/"+folder+"/") {
			inside = append(inside, f)
		} else {
			outside = append(outside, f)
		}
	}
	return inside, outside
}

func totalSize(files []textfile.File) (total int64) {
	for _, f := range files {
		total += f.Size
	}
	return total
}

func (s *source) checkSize() error {
	for _, f := range slices.Concat(s.train, s.valid) {
		if f.Size < 0 || f.Size > level.MaxBytes {
			return fmt.Errorf("a level file may have %d MB, and %s is past that limit", level.MaxBytes>>20, f.Name)
		}
	}
	if totalSize(s.train)+totalSize(s.valid) > maxBytes {
		return fmt.Errorf("a corpus can hold at most %d MB of text", maxBytes>>20)
	}
	return nil
}

// read replaces what buf holds with the contents of f.
func (s *source) read(f textfile.File, buf *bytes.Buffer) error {
	r, err := s.fsys.Open(f.Name)
	if err != nil {
		return err
	}
	defer r.Close()
	buf.Reset()
	if _, err := buf.ReadFrom(io.LimitReader(r, level.MaxBytes+1)); err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}

// Takes reports whether a corpus takes levels from a file of its folder, or would once that was mended.
func Takes(path string) bool {
	_, err := level.ReadFile(path)
	return err == nil || named(path) && !errors.Is(err, level.ErrNoLevels)
}
