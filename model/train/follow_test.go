package train

import (
	"errors"
	"path/filepath"
	"testing"
)

func TestUpdateAllMindsOnlyAMissingRunFromElsewhere(t *testing.T) {
	root := t.TempDir()
	awaited, deleted := History{Dir: filepath.Join(root, "next")}, History{Dir: filepath.Join(root, "old")}
	read, changed, err := UpdateAll([]History{awaited, deleted}, root, awaited.Dir)
	if len(read) != 1 || read[0].Dir != awaited.Dir || !changed || err != nil {
		t.Errorf("got %v, changed %v, %v", read, changed, err)
	}
	if _, _, err := UpdateAll([]History{{Dir: t.TempDir()}}, root, ""); !errors.Is(err, ErrNoRun) {
		t.Errorf("a folder with no run gave %v", err)
	}
}
