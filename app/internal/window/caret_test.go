package window

import (
	"runtime"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"unmask/app/internal/ui"
)

// animationCounter is an app that counts the animations that are started.
type animationCounter struct {
	fyne.App
	started *int
}

type countingDriver struct {
	fyne.Driver
	started *int
}

func (a animationCounter) Driver() fyne.Driver          { return countingDriver{a.App.Driver(), a.started} }
func (d countingDriver) StartAnimation(*fyne.Animation) { *d.started++ }

func TestTheCaretDoesNotKeepTheWindowPainting(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("it blinks on a Mac")
	}
	started := 0
	focusAField := func() {
		field := ui.NewEntry(1)
		test.NewTempWindow(t, field).Canvas().Focus(field)
	}
	app := test.NewApp()
	defer fyne.SetCurrentApp(app)
	fyne.SetCurrentApp(animationCounter{app, &started})
	focusAField()
	steadyCaret()
	if focusAField(); started != 1 {
		t.Errorf("%d animations were started, want only that of Fyne's own caret", started)
	}
}
