package level

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"unmask/model/files/safefile"
)

// Stored is a file of levels that the program keeps for itself, such as unsaved
// work. It is these fields on one line, and then the levels as JSON lines.
type Stored struct {
	Version int    `json:"version"`
	Path    string `json:"path,omitempty"`
	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	Comment string `json:"comment,omitempty"`
	Locked  []int  `json:"locked,omitempty"`
	Pack    *Pack  `json:"-"`
}

const storedVersion = 1

// ReadStored returns nil if there is no file. One that cannot be read, or that check
// refuses, is set aside, and the error says so of what it held. check may be nil.
func ReadStored(path, what string, check func(*Pack) error) (*Stored, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	s := &Stored{Pack: &Pack{}}
	header, levels, _ := strings.Cut(string(data), "\n")
	if err = json.Unmarshal([]byte(header), s); err == nil && s.Version != storedVersion {
		err = fmt.Errorf("it is in version %d of the format", s.Version)
	}
	if err == nil && levels != "" {
		s.Pack, err = Parse(levels)
	}
	if err == nil && check != nil {
		err = check(s.Pack)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s could not be restored, and the file is kept as %s.damaged: %w", what, path, err), safefile.Rename(path, path+".damaged"))
	}
	return s, nil
}

// Write replaces the file, or removes it if there is no Pack.
func (s Stored) Write(path string) error {
	if s.Pack == nil {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	s.Version = storedVersion
	return safefile.File{Path: path, Write: func(w io.Writer) error {
		return cmp.Or(json.NewEncoder(w).Encode(s), Write(w, JSONL, &Pack{Levels: s.Pack.Levels}))
	}}.Create()
}
