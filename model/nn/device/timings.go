package device

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"unmask/model"
	"unmask/model/files/safefile"
	"unmask/model/files/userdir"
)

const timingsVersion = 1

// timings is the file that remembers speeds, so that auto is quick and makes
// the same choice each time.
type timings struct {
	Version int           `json:"version"`
	Speeds  []speedRecord `json:"speeds"`
}

// speedRecord holds for one driver, which Detail names, and one release's kernels.
type speedRecord struct {
	Name       string  `json:"name"`
	Detail     string  `json:"detail"`
	Release    string  `json:"release"`
	BoardsPerS float64 `json:"boards_per_s"`
}

func timingsPath() string { return filepath.Join(userdir.Data(), "timings.json") }

// readTimings gives none for a missing or damaged file, or a later release's: they can be measured again.
func readTimings(path string) (t timings) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &t)
	}
	switch {
	case t.Version > timingsVersion:
		return timings{Version: t.Version}
	case err != nil || t.Version != timingsVersion:
		return timings{Version: timingsVersion}
	}
	return t
}

func (t timings) find(device Info, release string) (boardsPerS float64, ok bool) {
	for _, r := range t.Speeds {
		if r.Name == device.Name && r.Detail == device.Detail && r.Release == release && r.BoardsPerS > 0 {
			return r.BoardsPerS, true
		}
	}
	return 0, false
}

// remembered is a device's speed from the file, or else measured and added to
// it. A file that cannot be written only costs the next process a measurement.
func remembered(device Info, measure func() (float64, error)) (float64, error) {
	path := timingsPath()
	// The lock may be held for long, by a process whose driver hangs.
	if speed, ok := readTimings(path).find(device, model.Version); ok {
		return speed, nil
	}
	defer lockTimings(path)()
	t := readTimings(path)
	if speed, ok := t.find(device, model.Version); ok {
		return speed, nil
	}
	speed, err := measure()
	if err != nil || t.Version != timingsVersion { // a later release's file stays as it is
		return speed, err
	}
	t.Speeds = append(t.Speeds, speedRecord{device.Name, device.Detail, model.Version, speed})
	if text, err := json.MarshalIndent(t, "", "  "); err == nil {
		_ = safefile.WriteBytes(path, append(text, '\n'))
	}
	return speed, nil
}

// lockTimings lets one of the parts of a split job measure for all, so that they
// agree on a device. It goes on without the lock if that takes too long.
func lockTimings(path string) (unlock func()) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	lock := flock.New(path + ".lock")
	if os.MkdirAll(filepath.Dir(path), 0o755) == nil {
		_, _ = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	return func() { _ = lock.Close() }
}

// ForgetTimings makes a process that has not yet opened a device time them again,
// as after a timing on a busy machine.
func ForgetTimings() error { return os.RemoveAll(timingsPath()) }
