package textfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/maruel/natural"
)

// File is one of a folder's files.
type File struct {
	Name string // inside the folder, with slashes
	Size int64
	Err  error // why it is skipped
}

// ErrDocument is why a README is skipped: a board in one is an example.
var ErrDocument = errors.New("it is documentation or source code")

var (
	documentNames   = strings.Fields("readme license licence copying changelog makefile")
	documentEndings = strings.Fields("md rst html htm py ipynb js ts go c h cpp java rs sh")
)

const maxFiles = 1_000_000

// IsFolder reports whether a path names one.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// List lists the files of a folder and of those inside it, but for hidden ones, in the order of their names.
func List(fsys fs.FS) (files []File, err error) {
	err = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "." {
			return err
		}
		if hidden := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"; hidden && entry.IsDir() {
			return fs.SkipDir
		} else if hidden || entry.IsDir() && err == nil {
			return nil
		}
		if len(files) == maxFiles {
			return fmt.Errorf("the folder has more files than the limit of %d", maxFiles)
		}
		info, statErr := fs.Stat(fsys, name)
		f := File{Name: name, Err: cause(cmp.Or(err, statErr))}
		stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
		switch {
		case f.Err != nil:
		case info.IsDir():
			f.Err = errors.New("it is a link to a folder")
		case !info.Mode().IsRegular():
			f.Err = errors.New("it is not a plain file")
		case slices.Contains(documentNames, stem), slices.Contains(documentEndings, Ending(name)):
			f.Err = ErrDocument
		default:
			f.Size = info.Size()
		}
		files = append(files, f)
		return nil
	})
	return files, err
}

func cause(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		return named.Err
	}
	return err
}

// ByNumber orders files as people do: screen.2 before screen.10.
func ByNumber(a, b File) int {
	return cmp.Or(natural.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Name, b.Name))
}

// Folder is how the files of a folder are read.
type Folder struct {
	Path     string
	Encoding string
	Limit    int64 // on the bytes of the files that are not skipped
}

// Read gives read each file, in numeric order. One that it fails on is skipped, and it
// is an error only if all are. The notices name those.
func (d Folder) Read(ctx context.Context, read func(name string, r io.Reader) error) (notices []Notice, err error) {
	fsys := os.DirFS(d.Path)
	files, err := List(fsys)
	if err != nil {
		return nil, cause(err)
	}
	slices.SortFunc(files, ByNumber)
	room := d.Limit
	for i := range files {
		f := &files[i]
		if f.Err == nil {
			f.Err = d.readFile(fsys, f.Name, read)
		}
		if f.Err != nil {
			notices = append(notices, Skip(f.Name, f.Err))
		} else {
			room -= f.Size
		}
		if room < 0 {
			return nil, fmt.Errorf("its files are larger together than the limit of %d MB", d.Limit>>20)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if len(notices) < len(files) {
		return notices, nil
	}
	if len(files) == 0 {
		return nil, errors.New("the folder is empty")
	}
	f := files[max(0, slices.IndexFunc(files, func(f File) bool { return !errors.Is(f.Err, ErrDocument) }))]
	return notices, fmt.Errorf("no file in the folder could be read; %s: %w", f.Name, f.Err)
}

func (d Folder) readFile(fsys fs.FS, name string, read func(string, io.Reader) error) error {
	f, err := fsys.Open(name)
	if err != nil {
		return cause(err)
	}
	defer f.Close()
	return read(name, Input{Reader: f, Encoding: d.Encoding})
}

// Holds reports whether a file, under any name, is one that reading a folder would try.
func Holds(folder, file string) bool {
	wanted, err := os.Stat(file)
	fsys := os.DirFS(folder)
	files, _ := List(fsys) // what cannot be listed cannot be read
	return err == nil && slices.ContainsFunc(files, func(f File) bool {
		info, err := fs.Stat(fsys, f.Name)
		return f.Err == nil && err == nil && os.SameFile(info, wanted)
	})
}
