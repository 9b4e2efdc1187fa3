package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
)

// A folder is a format with a file for each level, and one that they share.
type folder struct {
	// level returns a file that holds unsealed once, before any of the user's text.
	level      func(p *level.Pack, i int) []byte
	sharedName string
	shared     func() []byte
	// suits reports whether a shared file that is there already will do.
	suits func(old []byte) bool
}

var folders = map[level.Format]folder{
	Tiled:     {tiledXML, tiledPicture, tileset, isTileset},
	TiledJSON: {tiledJSON, tiledPicture, tileset, isTileset},
	PDDL:      {pddlProblem, "domain.pddl", pddlDomain, isPDDLDomain},
}

const (
	folderStem  = "level"
	maxInFolder = 10_000
)

// IsFolder reports whether a format has a file for each level. Write gives a zip of them, and Save the files.
func IsFolder(format level.Format) bool {
	_, is := folders[format]
	return is
}

// A checksum in each level's file tells a later export that nobody has changed it, so that it may be replaced.
const unsealed = "crc32:00000000"

var checksum = regexp.MustCompile(`crc32:[0-9a-f]{8}`)

func seal(data []byte) []byte {
	return bytes.Replace(data, []byte(unsealed), fmt.Appendf(nil, "crc32:%08x", crc32.ChecksumIEEE(data)), 1)
}

func isSealed(data []byte) bool {
	sum := checksum.Find(data)
	return sum != nil && bytes.Equal(data, seal(bytes.Replace(data, sum, []byte(unsealed), 1)))
}

func numbered(stem string, number int, ending string) string {
	return fmt.Sprintf("%s-%03d.%s", stem, number, ending)
}

func writeZip(w io.Writer, format level.Format, p *level.Pack) error {
	archive := zip.NewWriter(w)
	add := func(name string, data []byte) error {
		f, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: firstZipDay})
		if err == nil {
			_, err = f.Write(data)
		}
		return err
	}
	f := folders[format]
	for i := range p.Levels {
		if err := add(numbered(folderStem, i+1, Extension(format)), seal(f.level(p, i))); err != nil {
			return err
		}
	}
	return cmp.Or(add(f.sharedName, f.shared()), archive.Close())
}

// firstZipDay dates every file, so that the same levels give the same bytes.
var firstZipDay = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)

// levelPath is where level i of n goes. The path is a folder, or a file that several levels are numbered after.
func levelPath(path string, format level.Format, i, n int) string {
	switch ending := textfile.Ending(path); {
	case ending != Extension(format) && (format != TiledJSON || ending != "json"):
		return filepath.Join(path, numbered(folderStem, i+1, Extension(format)))
	case n > 1:
		return numbered(strings.TrimSuffix(path, filepath.Ext(path)), i+1, ending)
	}
	return path
}

// Replaces is the first file that saving n levels would replace, or "".
func Replaces(path string, format level.Format, n int) string {
	for i := 0; i < n && IsFolder(format); i++ {
		if file := levelPath(path, format, i, n); exists(file) {
			return file
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Save writes the files of a format that IsFolder, all or none, and names them in words. The path
// is a folder, made if need be, or a file with the format's ending. It replaces only the
// unchanged files of an earlier export, and a map that the path itself names.
func Save(path string, format level.Format, p *level.Pack) (saved string, err error) {
	if p, err = prepare(format, p); err != nil {
		return "", err
	}
	f, n := folders[format], len(p.Levels)
	dir, saved := filepath.Split(levelPath(path, format, 0, n))
	dir = filepath.Clean(dir)
	if exists(dir) && !textfile.IsFolder(dir) {
		return "", fmt.Errorf("%s is a file, and %s needs a folder", dir, format)
	}
	var files []safefile.File
	for i := range p.Levels {
		file := levelPath(path, format, i, n)
		if exists(file) && !holds(file, isSealed) && (file != path || textfile.Ending(path) == "json") {
			return "", inTheWay(file)
		}
		files = append(files, safefile.Bytes(file, seal(f.level(p, i))))
	}
	switch shared := filepath.Join(dir, f.sharedName); {
	case shared == filepath.Clean(path):
		return "", fmt.Errorf("%s is the name of the file that the levels share: use another", f.sharedName)
	case !exists(shared):
		files = append(files, safefile.Bytes(shared, f.shared()))
	case !holds(shared, f.suits):
		return "", inTheWay(shared)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	if n > 1 {
		saved += " to " + filepath.Base(files[n-1].Path)
	}
	saved += " beside " + f.sharedName + " in " + dir
	stale := 0
	for exists(levelPath(path, format, n+stale, n+1)) {
		stale++
	}
	if stale > 0 {
		saved += fmt.Sprintf("; the folder also has %d more from an earlier export", stale)
	}
	return saved, safefile.WriteAll(files...)
}

func holds(path string, test func([]byte) bool) bool {
	data, err := os.ReadFile(path)
	return err == nil && test(data)
}

func inTheWay(path string) error {
	return fmt.Errorf("%s would be replaced, and is not as an export left it: move it, or use another folder", path)
}
