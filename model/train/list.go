package train

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"unmask/model/nn/modelfile"
)

// List finds the runs in the folders directly inside parent, and among others,
// newest first.
func List(parent string, others ...string) []string {
	changed := map[string]time.Time{}
	for _, dir := range append(glob(parent, "*"), others...) {
		if info, err := os.Stat(filepath.Join(dir, ManifestFile)); err == nil {
			changed[dir] = info.ModTime()
		}
	}
	return slices.SortedFunc(maps.Keys(changed), func(a, b string) int { return cmp.Or(changed[b].Compare(changed[a]), cmp.Compare(b, a)) })
}

// NewDir names a folder inside parent for a new run. An empty name becomes the
// preset's with the next free number.
func NewDir(parent, name, preset string) (string, error) {
	if name == "" {
		for n := 1; name == "" || exists(filepath.Join(parent, name)); n++ {
			name = fmt.Sprint(preset, "-", n)
		}
	}
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return "", fmt.Errorf("%q cannot be the name of a run's folder", name)
	}
	if exists(filepath.Join(parent, name)) {
		return "", fmt.Errorf("there is already a run named %s: resume it, or choose another name", name)
	}
	return filepath.Join(parent, name), nil
}

// UpdateAll updates several histories, and leaves out those that cannot be read.
// It is no error that a run in the folder root has gone, nor that the one in
// awaited, which is about to begin, is not there yet.
func UpdateAll(runs []History, root, awaited string) (read []History, changed bool, failed error) {
	for _, h := range runs {
		h, differs, err := h.Update()
		switch gone := errors.Is(err, ErrNoRun); {
		case err == nil || gone && h.Dir == awaited:
			read = append(read, h)
			changed = changed || differs
		case gone && filepath.Dir(h.Dir) == root:
			changed = true
		default:
			failed = err
			changed = true
		}
	}
	return read, changed, failed
}

// Trained is the model that a finished run ended with.
type Trained struct{ Path, Puzzle, Preset string }

// Finished lists the models of those runs that have finished.
func Finished(dirs []string) (models []Trained) {
	for _, dir := range dirs {
		if m, err := ReadManifest(dir); err == nil && m.Finished {
			models = append(models, Trained{filepath.Join(dir, modelfile.RunModel), m.Puzzle, m.Settings.Preset})
		}
	}
	return models
}
