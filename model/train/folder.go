package train

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
	"unmask/model/nn/modelfile"
)

// ManifestFile marks a folder as a run.
const ManifestFile = "run.json"

// The other contents of a run folder, beside modelfile.RunModel.
const (
	logFile        = "metrics.jsonl"
	checkpointFile = "checkpoint" + modelfile.Extension
	bestFile       = "best" + modelfile.Extension
	keptFolder     = "checkpoints"
	lockFile       = ".lock"
)

const (
	runFormat       = 1
	maxManifestSize = 1 << 20
)

// Manifest is what a run folder says of itself.
type Manifest struct {
	Format     int      `json:"format"`
	Command    string   `json:"command"`
	Puzzle     string   `json:"puzzle"`
	Parameters int      `json:"parameters"`
	Data       string   `json:"data"`
	DataHash   string   `json:"data_hash,omitempty"`
	Warnings   []string `json:"warnings,omitempty"`
	Device     string   `json:"device"`
	Settings   Settings `json:"settings"`
	Finished   bool     `json:"finished"`
	ResultStep int      `json:"result_step,omitempty"` // whose weights a finished run's model has; 0 is the last
	Failure    string   `json:"failure,omitempty"`
}

// ErrNoRun is returned for a folder that holds no run.
var ErrNoRun = errors.New("no training run")

// ReadManifest opens the run in a folder.
func ReadManifest(dir string) (Manifest, error) {
	path := filepath.Join(dir, ManifestFile)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return Manifest{}, fmt.Errorf("%s is a file, not a run folder", dir)
	}
	m, err := textfile.ReadFile(path, "cannot read "+path, decodeManifest)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w in %s", ErrNoRun, dir)
	}
	return m, err
}

func decodeManifest(r io.Reader) (Manifest, error) {
	var m Manifest
	text, err := textfile.Read(r, maxManifestSize)
	if err == nil {
		err = json.Unmarshal([]byte(text), &m)
	}
	switch {
	case m.Format > runFormat:
		return m, fmt.Errorf("it has format version %d and this program reads version %d: use a newer Unmask", m.Format, runFormat)
	case err != nil:
		return m, err
	case m.Format != runFormat:
		return m, errors.New("it does not describe an Unmask run")
	}
	if m.Settings.Options == nil {
		m.Settings.Options = Options{}
	}
	return m, m.Settings.Check()
}

func (m Manifest) write(dir string) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return safefile.WriteBytes(filepath.Join(dir, ManifestFile), append(data, '\n'))
}

// Files lists the paths of a run's own files, whether or not each is there yet.
func Files(dir string) (paths []string) {
	for _, name := range []string{ManifestFile, logFile, checkpointFile, bestFile, modelfile.RunModel} {
		paths = append(paths, filepath.Join(dir, name))
	}
	for _, step := range keptSteps(dir) {
		paths = append(paths, keptPath(dir, step))
	}
	return append(paths, glob(dir, eventFiles)...)
}

func keptPath(dir string, step int) string {
	return filepath.Join(dir, keptFolder, fmt.Sprintf("step-%07d%s", step, modelfile.Extension))
}

// keptSteps lists the steps of the kept checkpoints, in order.
func keptSteps(dir string) (steps []int) {
	for _, path := range glob(dir, keptFolder+"/step-*") {
		var step int
		if _, err := fmt.Sscanf(filepath.Base(path), "step-%d", &step); err == nil && path == keptPath(dir, step) {
			steps = append(steps, step)
		}
	}
	slices.Sort(steps)
	return steps
}

// glob lists the paths that match a pattern inside a folder, whose own name is not taken for a pattern.
func glob(dir, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, path := range paths {
		paths[i] = filepath.Join(dir, path)
	}
	return paths
}

// checkForeign refuses a folder that holds no run, but has files that a new run would take for its own and clear.
func checkForeign(dir string) error {
	if exists(filepath.Join(dir, ManifestFile)) {
		return nil
	}
	for _, path := range Files(dir) {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			what := "a model"
			if filepath.Ext(path) != modelfile.Extension {
				what = "a log"
			}
			return fmt.Errorf("%s holds %s, %s, but no run to resume: use another folder", dir, what, filepath.Base(path))
		}
	}
	return nil
}

// claim makes the folder and takes its lock, which the system frees if the
// process dies. Releasing removes a new folder in which no run began.
func claim(dir string) (release func(), err error) {
	if err := checkForeign(dir); err != nil {
		return nil, err
	}
	isNew := !exists(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	// A window that follows the run holds the lock for an instant at a time.
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
	defer cancel()
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another trainer is using %s", dir)
	} else if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	}
	const halfWritten = ".unmask-*.tmp" // what safefile leaves behind when it is killed
	for _, path := range append(glob(dir, halfWritten), glob(dir, keptFolder+"/"+halfWritten)...) {
		_ = os.Remove(path)
	}
	return func() {
		_ = lock.Close()
		if isNew && !exists(filepath.Join(dir, ManifestFile)) {
			_ = os.Remove(lock.Path())
			_ = os.Remove(dir)
		}
	}, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// DataPath finds what a model learned from, or is empty. A model's file names no folder, so this is known only inside its run.
func DataPath(m *modelfile.Model) string {
	// The name is a run's folder, a file in it, or one of its checkpoints.
	for _, dir := range []string{m.Name, filepath.Dir(m.Name), filepath.Dir(filepath.Dir(m.Name))} {
		run, err := ReadManifest(dir)
		if err == nil && run.DataHash == m.Training.DataHash && exists(run.Settings.Data) {
			return run.Settings.Data
		}
	}
	return ""
}
