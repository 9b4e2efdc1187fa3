package corpus

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"unmask/model/files/safefile"
	"unmask/model/files/userdir"
	"unmask/model/sokoban/level"
)

// BoxobanPath returns where Boxoban is kept by default, and whether it is there.
func BoxobanPath() (path string, present bool) {
	path = filepath.Join(userdir.Corpora(), "boxoban.zip")
	_, err := os.Stat(path)
	return path, err == nil
}

// List gives the paths of the corpora in the user's folder.
func List() (paths []string) {
	entries, _ := os.ReadDir(userdir.Corpora()) // it is made with the first corpus
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), ".") {
			paths = append(paths, filepath.Join(userdir.Corpora(), e.Name()))
		}
	}
	return paths
}

// Snapshot writes a pack among the user's corpora, under a name that follows from
// its contents. A run can then resume however the pack has changed since. List
// leaves it out, or it would become the data that other presets start on.
func Snapshot(p *level.Pack) (path string, err error) {
	var text bytes.Buffer
	if err := level.Write(&text, level.XSB, p); err != nil {
		return "", err
	}
	path = filepath.Join(userdir.Corpora(), ".packs", fmt.Sprintf("pack-of-%d-%.4x.xsb", len(p.Levels), sha256.Sum256(text.Bytes())))
	return path, safefile.Bytes(path, text.Bytes()).Create()
}
