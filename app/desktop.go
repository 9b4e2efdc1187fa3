//go:build !headless && cgo

package app

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"log"
	"os"
	"runtime"
	"sync/atomic"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/driver"

	"unmask/app/internal/filedialog"
	_ "unmask/app/internal/locale" // must be initialised before Fyne
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model"
)

func openWindow(ctx context.Context) error { return showViews(ctx, views) }

func showViews(ctx context.Context, views func() []window.Entry) error {
	var icon bytes.Buffer
	if err := png.Encode(&icon, canvas.Icon(128)); err != nil {
		return err
	}
	// A plain go build does not embed FyneApp.toml. The ID stays out: with one,
	// Fyne keeps and watches a preferences file that this program has no use for.
	fyneapp.SetMetadata(fyne.AppMetadata{
		Name: "Unmask", Version: model.Version,
		Icon:       fyne.NewStaticResource("icon.png", icon.Bytes()),
		Migrations: map[string]bool{"fyneDo": true},
	})
	app, win, err := connect()
	if err != nil {
		return err
	}
	// Without OpenGL, Fyne logs the failure and then runs for ever with no window.
	// From another goroutine, Do waits until it runs.
	var missing atomic.Bool
	go fyne.Do(func() {
		if !exists(win) && ctx.Err() == nil {
			missing.Store(true)
			app.Driver().Quit()
		}
	})
	listen := func(escape func()) { filterInput(win, escape) }
	window.Run(ctx, window.Desktop{App: app, Window: win, Files: filedialog.Over(win), Do: fyne.Do, Listen: listen}, views()...)
	if missing.Load() {
		return errors.New("the window cannot be opened: it needs OpenGL 2.1, which comes with the graphics driver; see unmask --help for the commands that do not")
	}
	return nil
}

// exists reports whether the system has made the window.
func exists(win fyne.Window) bool {
	made := true
	if native, ok := win.(driver.NativeWindow); ok {
		native.RunNative(func(handle any) {
			switch handle {
			case driver.X11WindowContext{}, driver.WaylandWindowContext{}, driver.WindowsWindowContext{}, driver.MacWindowContext{}:
				made = false
			}
		})
	}
	return made
}

// connect makes the window. Without a display that it can reach, Fyne logs
// several lines and panics; the user gets one line instead.
func connect() (app fyne.App, win fyne.Window, err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = errors.New("there is no display to open the window on; see unmask --help for the commands that need none")
		}
	}()
	app = newApp()
	return app, app.NewWindow("Unmask"), nil
}

// newApp has no hook to save Fyne's preferences, which are not used. Fyne queues
// that hook while it closes the queue, and now and then waits for it for ever.
func newApp() fyne.App {
	// Fyne is dark on Linux until the desktop says otherwise, and many desktops never say.
	if runtime.GOOS == "linux" && os.Getenv("FYNE_THEME") == "" {
		_ = os.Setenv("FYNE_THEME", "light")
	}
	app := fyneapp.NewWithID("")
	if l, ok := app.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		l.SetOnStoppedHookExecuted(nil)
	}
	return app
}
