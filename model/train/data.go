package train

import (
	"os"
	"path/filepath"

	"unmask/model/nn/modelfile"
)

// DataPaths finds what a model learned from. Its file names no folder, so this is known only inside its run.
func DataPaths(m *modelfile.Model) (paths []string) {
	// The name is a run's folder, a file in it, or one of its checkpoints.
	for _, dir := range []string{m.Name, filepath.Dir(m.Name), filepath.Dir(filepath.Dir(m.Name))} {
		run, err := ReadManifest(dir)
		if err != nil || run.DataHash != m.Training.DataHash {
			continue
		}
		if _, err := os.Stat(run.Settings.Data); err == nil {
			paths = append(paths, run.Settings.Data)
		}
	}
	return paths
}
