package train

import (
	"os"
	"path/filepath"
	"testing"
)

func TestLeavesAnotherProgramsLogAlone(t *testing.T) {
	j := toyJob(t, t.TempDir())
	must(t, os.WriteFile(filepath.Join(j.Dir, logFile), []byte("precious"), 0o666))
	if refused(t, j, logFile); contents(t, j.Dir, logFile) != "precious" {
		t.Error("the log was changed")
	}
}
