//go:build !headless && cgo

package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"

	"unmask/app/internal/filedialog"
	"unmask/app/internal/window"
)

// nativeFiles shows the platform's own file dialogs over a window.
type nativeFiles struct{ over fyne.Window }

func (f nativeFiles) Choose(r window.FileRequest, answer func(string, error)) {
	d := filedialog.Dialog{
		Action: map[window.FilePurpose]filedialog.Action{
			window.OpenFile: filedialog.Open, window.SaveFile: filedialog.Save, window.OpenFolder: filedialog.Folder,
		}[r.Purpose],
		Title: r.Title, Folder: r.Folder, Name: r.Name, Kind: r.Kind.Name, Extensions: r.Kind.Extensions,
	}
	if native, ok := f.over.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			switch c := context.(type) {
			case driver.X11WindowContext:
				d.Owner = c.WindowHandle
			case driver.WindowsWindowContext:
				d.Owner = c.HWND
			}
		})
	}
	d.Show(func(path string, err error) { fyne.Do(func() { answer(path, err) }) })
}
