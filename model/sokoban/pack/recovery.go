package pack

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"unmask/model/sokoban/level"
)

// Recovery is one window's folder of unsaved work. A lock tells it from those of
// windows that have closed or crashed. Its methods must not run concurrently.
type Recovery struct {
	dir  string
	lock *flock.Flock
}

// Draft is a level in the editor that is in no pack yet.
type Draft struct {
	Level  level.Level
	Locked []int
}

const (
	packFile  = "pack.jsonl"
	draftFile = "draft.jsonl"
	lockFile  = "lock"
)

// OpenRecovery takes over the newest folder under root that holds work and no
// window is using, or else makes one.
func OpenRecovery(root string) (*Recovery, error) {
	if err := os.MkdirAll(root, 0o755); err != nil {
		return nil, err
	}
	folders, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	for _, folder := range slices.Backward(folders) {
		r, err := claim(filepath.Join(root, folder.Name()))
		switch {
		case err != nil:
		case r.has(packFile) || r.has(draftFile):
			return r, nil
		default:
			r.Close()
		}
	}
	dir, err := os.MkdirTemp(root, time.Now().UTC().Format("20060102-150405-"))
	if err != nil {
		return nil, err
	}
	return claim(dir)
}

func claim(dir string) (*Recovery, error) {
	r := &Recovery{dir, flock.New(filepath.Join(dir, lockFile))}
	locked, err := r.lock.TryLock()
	if !locked {
		return nil, cmp.Or(err, errors.New(dir+" is in use"))
	}
	return r, nil
}

func (r *Recovery) has(name string) bool {
	_, err := os.Stat(filepath.Join(r.dir, name))
	return err == nil
}

// Close leaves unsaved work for the next window.
func (r *Recovery) Close() {
	_ = r.lock.Unlock() // ending the process unlocks it too
	if left, _ := os.ReadDir(r.dir); len(left) == 1 {
		os.Remove(r.lock.Path())
		os.Remove(r.dir)
	}
}

// Restore returns the unsaved work, either part of which may be nil. A file
// that cannot be read is set aside, and named in the error.
func (r *Recovery) Restore() (p *Pack, d *Draft, err error) {
	s, errPack := level.ReadStored(filepath.Join(r.dir, packFile), "unsaved work", nil)
	if s != nil {
		p = Open(s.Pack, s.Path)
		p.Title, p.Author, p.Comment = s.Title, s.Author, s.Comment
		p.saved = -1
	}
	s, errDraft := level.ReadStored(filepath.Join(r.dir, draftFile), "unsaved work", nil)
	if s != nil && len(s.Pack.Levels) > 0 {
		d = &Draft{s.Pack.Levels[0], s.Locked}
	}
	return p, d, errors.Join(errPack, errDraft)
}

// SavePack stores the pack. nil says that it has no unsaved changes.
func (r *Recovery) SavePack(s *Snapshot) error {
	var stored level.Stored
	if s != nil {
		stored = level.Stored{Path: s.Path, Title: s.Title, Author: s.Author, Comment: s.Comment, Pack: s.Pack()}
	}
	return stored.Write(filepath.Join(r.dir, packFile))
}

// SaveDraft stores the editor's level, or nil.
func (r *Recovery) SaveDraft(d *Draft) error {
	var stored level.Stored
	if d != nil {
		stored = level.Stored{Locked: d.Locked, Pack: &level.Pack{Levels: []level.Level{d.Level}}}
	}
	return stored.Write(filepath.Join(r.dir, draftFile))
}
