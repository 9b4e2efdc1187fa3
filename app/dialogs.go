//go:build !headless && cgo

package app

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sqweek/dialog"

	"unmask/app/internal/window"
)

// nativeFiles shows the platform's own file dialogs. GTK wants them on the main
// thread, which is the UI thread, so the window waits while one is open.
type nativeFiles struct{}

func (nativeFiles) Open(r window.FileRequest) (string, error) {
	return answer(fileDialog(r).Filter("All files", "*").Load)
}

func (nativeFiles) Save(r window.FileRequest) (string, error) { return answer(fileDialog(r).Save) }

func (nativeFiles) Folder(r window.FileRequest) (string, error) {
	return answer(dialog.Directory().Title(r.Title).SetStartDir(r.Folder).Browse)
}

func fileDialog(r window.FileRequest) *dialog.FileBuilder {
	d := dialog.File().Title(r.Title).SetStartDir(r.Folder).SetStartFile(r.Name)
	for _, kind := range r.Kinds {
		// GTK's patterns mind case, and old level files are often in capitals.
		var both []string
		for _, e := range kind.Extensions {
			both = append(both, e, strings.ToUpper(e))
		}
		d.Filter(kind.Name+" (."+strings.Join(kind.Extensions, ", .")+")", both...)
	}
	return d
}

func answer(show func() (string, error)) (path string, err error) {
	defer func() {
		if cause := recover(); cause != nil { // GTK did not start
			err = fmt.Errorf("cannot show a file dialog: %v", cause)
		}
	}()
	if path, err = show(); errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
