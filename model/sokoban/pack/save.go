package pack

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
)

// Pack returns the levels for writing.
func (s Snapshot) Pack() *level.Pack {
	p := &level.Pack{Title: s.Title, Author: s.Author, Comment: s.Comment, Levels: make([]level.Level, len(s.Entries))}
	for i, e := range s.Entries {
		p.Levels[i] = e.Level
	}
	return p
}

// Name is what to call the pack: its title, or else its file's name without the ending.
func (s Snapshot) Name() string {
	if title := strings.TrimSpace(s.Title); title != "" || s.Path == "" {
		return cmp.Or(title, "Untitled pack")
	}
	return strings.TrimSuffix(filepath.Base(s.Path), filepath.Ext(s.Path))
}

// Save writes the pack in the format that the path's ending names. A .txt file
// is Boxoban where that loses nothing, and otherwise XSB.
func (s Snapshot) Save(path string) error {
	format, err := level.FormatFor(path)
	if err != nil {
		return err
	}
	p := s.Pack()
	if strings.EqualFold(filepath.Ext(path), ".txt") && fitsBoxoban(p) {
		format = level.Boxoban
	}
	return safefile.Write(path, func(w io.Writer) error { return level.Write(w, format, p) })
}

// Replaceable says why a pack that was read from path should not be saved over it.
func Replaceable(o level.Options, path string) error {
	if textfile.IsFolder(path) {
		return errors.New("a pack is saved as one file")
	}
	if _, err := level.FormatFor(path); err != nil {
		return err
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return o.Unread(textfile.Input{Reader: f, Encoding: o.Encoding}, level.FormatOf(path))
}

func fitsBoxoban(p *level.Pack) bool {
	for i, l := range p.Levels {
		if l.Title != strconv.Itoa(i) || l.Author+l.Comment != "" || len(l.Games) > 0 || l.Origin != nil {
			return false
		}
	}
	return p.Title+p.Author+p.Comment == "" && level.Write(io.Discard, level.Boxoban, p) == nil
}
