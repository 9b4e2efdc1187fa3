//go:build !headless && (cgo || windows)

// Package filedialog shows sqweek/dialog's file dialogs without holding up the
// caller, and makes up for what that library leaves out on each platform: above
// all an owner, which keeps a dialog in front of its window.
package filedialog

import (
	"errors"
	"fmt"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"github.com/sqweek/dialog"

	"unmask/app/internal/window"
)

// request is a question to ask.
type request struct {
	window.FileRequest
	owner uintptr // the X11 or Win32 window to stay in front of, or 0
}

// Over returns a window.Desktop's Files for a window. Dialogs come one at a time.
func Over(win fyne.Window) func(window.FileRequest, func(string, error)) {
	return func(r window.FileRequest, answer func(string, error)) {
		d := request{FileRequest: r}
		if native, ok := win.(driver.NativeWindow); ok {
			native.RunNative(func(context any) {
				switch c := context.(type) {
				case driver.X11WindowContext:
					d.owner = c.WindowHandle
				case driver.WindowsWindowContext:
					d.owner = c.HWND
				}
			})
		}
		go func() {
			thread() <- func() {
				path, err := d.run()
				if errors.Is(err, dialog.ErrCancelled) {
					path, err = "", nil
				}
				fyne.Do(func() { answer(path, err) })
			}
		}()
	}
}

// thread runs every dialog on one thread that nothing else uses, as GTK and COM need.
var thread = sync.OnceValue(func() chan<- func() {
	work := make(chan func())
	go func() {
		runtime.LockOSThread()
		for f := range work {
			f()
		}
	}()
	return work
})

func (d request) run() (path string, err error) {
	defer func() {
		if cause := recover(); cause != nil { // GTK did not start
			err = fmt.Errorf("cannot show a file dialog: %v", cause)
		}
	}()
	defer d.attach()()
	folder := d.startFolder(runtime.GOOS)
	if d.Purpose == window.OpenFolder {
		return dialog.Directory().Title(d.Title).SetStartDir(folder).Browse()
	}
	b := dialog.File().Title(d.Title).SetStartDir(folder).SetStartFile(d.Name)
	b.Filters = d.filters(runtime.GOOS)
	if d.Purpose == window.SaveFile {
		return b.Save()
	}
	return b.Load()
}

// allFiles names the filter that hides nothing.
const allFiles = "All files"

// filters lists the kinds of file to offer on a platform.
func (d request) filters(goos string) []dialog.FileFilter {
	// A Mac's panel has no list of kinds, and in opening the library ignores "*",
	// so any filter there would put the other files out of reach.
	if len(d.Kind.Extensions) == 0 || goos == "darwin" && d.Purpose == window.OpenFile {
		return nil
	}
	kind := dialog.FileFilter{Desc: d.Kind.Name + " (." + strings.Join(d.Kind.Extensions, ", .") + ")", Extensions: slices.Clone(d.Kind.Extensions)}
	if goos == "linux" { // GTK's patterns mind case, and old level files are often in capitals
		for _, e := range d.Kind.Extensions {
			kind.Extensions = append(kind.Extensions, strings.ToUpper(e))
		}
	}
	if d.Purpose == window.SaveFile {
		return []dialog.FileFilter{kind}
	}
	return []dialog.FileFilter{kind, {Desc: allFiles, Extensions: []string{"*"}}}
}

// startFolder is Folder as the library wants it. On a Mac it parses a URL, which
// a plain path with a space is not.
func (d request) startFolder(goos string) string {
	if goos == "darwin" && d.Folder != "" {
		return (&url.URL{Scheme: "file", Path: d.Folder}).String()
	}
	return d.Folder
}
