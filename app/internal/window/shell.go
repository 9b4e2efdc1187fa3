// Package window is the program's window: a shell, and one file for each view
// or panel. It shows and asks, and leaves the work to the packages under model.
// Everything here runs on the UI thread, except the work of a job.
package window

import (
	"context"
	"log"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model/userdir"
)

// Desktop is what the window needs from the platform.
type Desktop struct {
	App    fyne.App
	Window fyne.Window
	Files  Files
	// Do queues a function for the UI thread.
	Do func(func())
}

// Run shows the window until it is closed or ctx ends, then waits for
// background work to save its state.
func Run(ctx context.Context, d Desktop) {
	steadyCaret()
	s := newShell(ctx, d)
	d.App.Lifecycle().SetOnStarted(func() {
		d.Do(s.start)
		// Fyne quits on a signal too, and only the driver's Quit is safe to repeat.
		context.AfterFunc(ctx, func() { d.Do(d.App.Driver().Quit) })
	})
	d.Window.ShowAndRun()
	s.close()
}

const sidebarWidth = 252

// shell is the frame around the views, and what they share.
type shell struct {
	Desktop
	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
	jobs    []*job
	closing bool

	views     []entry
	current   *entry
	root      *ui.Root
	stage     *fyne.Container
	status    *statusBar
	devices   devices
	scrubbers []*ui.Scrubber

	settings *userdir.Settings
	own      windowSettings
	saving   *job
	unsaved  bool
	damaged  error // why the settings are the defaults
}

func newShell(ctx context.Context, d Desktop) *shell {
	s := &shell{Desktop: d, views: views(), stage: container.NewStack(), status: newStatusBar(), own: windowSettings{Look: ui.System, Device: autoDevice}}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.settings, s.damaged = userdir.OpenSettings()
	s.settings.Get(windowKey, &s.own)
	d.App.Settings().SetTheme(ui.Theme(s.own.Look))

	rail := container.New(layout.NewCustomPaddedVBoxLayout(2))
	for i := range s.views {
		e := &s.views[i]
		e.view = e.build(s)
		e.page = e.view.page()
		e.body = frame(e.page)
		e.rail = ui.NewRailItem(e.name, e.icon, func() { s.switchTo(e) })
		rail.Add(e.rail)
	}
	left := container.NewStack(ui.NewFill(ui.Rail, "", 0), ui.Pad(4, 6, rail))
	s.root = ui.NewRoot(ui.Tight(ui.Rows([]float32{1, 0, 0},
		ui.Tight(ui.Columns([]float32{0, 1}, left, s.stage)), s.status.alert, s.status.bar)))

	s.root.OnKey = s.spareKey
	d.Window.Canvas().SetOnTypedKey(s.strayKey)
	d.Window.SetPadded(false)
	d.Window.SetContent(s.root)
	d.Window.SetMaster()
	d.Window.SetOnClosed(s.cancel) // after this, Fyne would run a job's posts on the job's own goroutine
	d.Window.SetOnDropped(func(_ fyne.Position, files []fyne.URI) {
		for _, f := range files {
			s.dropped(f.Path())
		}
	})
	d.Window.Resize(fyne.NewSize(1260, 680)) // with a title bar, this fits 1280×720
	return s
}

// start runs once the window is on the screen.
func (s *shell) start() {
	s.findDevices()
	s.switchTo(&s.views[0])
	for i := range s.views {
		call(s.views[i].started)
	}
	s.fail(s.damaged)
}

func (s *shell) close() {
	if s.closing {
		return
	}
	s.closing = true
	s.cancel()
	s.workers.Wait()
	for i := range s.views {
		call(s.views[i].closed)
	}
	if err := s.settings.Save(); err != nil {
		log.Print(err) // the window is gone
	}
}

// frame sets a page's sidebar beside its content.
func frame(p page) fyne.CanvasObject {
	content := ui.Pad(ui.Gap, ui.Gap, p.content)
	if p.sidebar == nil && p.action == nil {
		return content
	}
	side := ui.Scroll(ui.Pad(12, ui.Gap, container.New(layout.NewCustomPaddedVBoxLayout(12), p.sidebar...)))
	if p.action != nil {
		side = ui.Tight(ui.Rows([]float32{1, 0, 0}, side, widget.NewSeparator(), ui.Pad(12, ui.Gap, p.action)))
	}
	side = ui.Wide(sidebarWidth, container.NewStack(ui.NewFill(ui.Surface, "", 0), side))
	return ui.Tight(ui.Columns([]float32{0, 0, 1}, side, widget.NewSeparator(), content))
}

func (s *shell) switchTo(e *entry) {
	if e == s.current {
		return
	}
	if old := s.current; old != nil {
		for _, scrubber := range s.scrubbers {
			scrubber.Pause()
		}
		old.rail.SetChosen(false)
		call(old.hidden)
	}
	s.Window.Canvas().Unfocus()
	s.root.HideTip()
	s.hush()
	s.current = e
	e.rail.SetChosen(true)
	s.stage.Objects = []fyne.CanvasObject{e.body}
	s.stage.Refresh()
	s.updateMenus()
	call(e.shown)
	if e.focus != nil && s.current == e {
		s.focus(e.focus)
	}
}

// showing reports whether v is the view in front.
func (s *shell) showing(v view) bool { return s.current != nil && s.current.view == v }

// newScrubber returns a scrubber that pauses when the user leaves its view.
func (s *shell) newScrubber(seek func(position int)) *ui.Scrubber {
	scrubber := ui.NewScrubber(s.every, seek)
	s.scrubbers = append(s.scrubbers, scrubber)
	return scrubber
}

func (s *shell) setLook(look ui.Look) {
	s.own.Look = look
	s.remember(windowKey, s.own)
	s.App.Settings().SetTheme(ui.Theme(look))
	s.updateMenus()
}

func call(f func()) {
	if f != nil {
		f()
	}
}
