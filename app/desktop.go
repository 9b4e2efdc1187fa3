//go:build !headless && cgo

package app

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"log"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	_ "unmask/app/internal/locale" // must be initialised before Fyne
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model"
)

func openWindow(ctx context.Context) error {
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
	window.Run(ctx, window.Desktop{App: app, Window: win, Files: nativeFiles{win}, Do: fyne.Do})
	return nil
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
	app = fyneapp.NewWithID("")
	return app, app.NewWindow("Unmask"), nil
}
