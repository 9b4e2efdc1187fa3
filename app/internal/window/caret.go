package window

import (
	"runtime"

	"fyne.io/fyne/v2"
)

// steadyCaret stops the caret blinking. Fyne paints the whole window for each frame
// of a blink, which takes much of a core for as long as a field has the keyboard.
// Its own switches are a build tag, which go install does not pass, and a file that
// all Fyne programs share.
func steadyCaret() {
	// On a Mac, Fyne needs its own type of settings when the system's theme changes.
	if runtime.GOOS != "darwin" {
		fyne.SetCurrentApp(stillApp{fyne.CurrentApp()})
	}
}

type stillApp struct{ fyne.App }

func (a stillApp) Settings() fyne.Settings { return stillSettings{a.App.Settings()} }

type stillSettings struct{ fyne.Settings }

func (stillSettings) ShowAnimations() bool { return false }
