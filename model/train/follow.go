package train

import (
	"errors"
	"path/filepath"
)

// UpdateAll updates several histories, and leaves out those that cannot be read.
// It is no error that a run in the folder root has gone, nor that the one in
// awaited, which is about to begin, is not there yet.
func UpdateAll(runs []History, root, awaited string) (read []History, changed bool, failed error) {
	for _, h := range runs {
		h, differs, err := h.Update()
		switch gone := errors.Is(err, ErrNoRun); {
		case err == nil || gone && h.Dir == awaited:
			read, changed = append(read, h), changed || differs
		case gone && filepath.Dir(h.Dir) == root:
			changed = true
		default:
			failed, changed = err, true
		}
	}
	return read, changed, failed
}
