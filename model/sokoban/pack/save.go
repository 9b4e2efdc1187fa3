package pack

import (
	"errors"
	"io"
	"os"
	"strconv"

	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
)

// Save writes the pack in the format that the path's ending names. A .txt file
// is Boxoban where that loses nothing, and otherwise XSB.
func (s Snapshot) Save(path string) error {
	format, err := level.FormatFor(path)
	if err != nil {
		return err
	}
	p := s.Pack()
	if textfile.Ending(path) == "txt" && fitsBoxoban(p) {
		format = level.Boxoban
	}
	return safefile.Write(path, func(w io.Writer) error { return level.Write(w, format, p) })
}

// Replaceable says why a pack that was read from path should not be saved over it.
func Replaceable(o level.Options, path string) error {
	if textfile.IsFolder(path) {
		return errors.New("a pack is saved as one file")
	}
	format, err := level.FormatFor(path)
	if err != nil {
		return err
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return o.Unread(f, format)
}

func fitsBoxoban(p *level.Pack) bool {
	for i, l := range p.Levels {
		if l.Title != strconv.Itoa(i) || l.Author+l.Comment != "" || len(l.Games) > 0 || l.Origin != nil {
			return false
		}
	}
	return p.Title+p.Author+p.Comment == "" && level.Write(io.Discard, level.Boxoban, p) == nil
}
