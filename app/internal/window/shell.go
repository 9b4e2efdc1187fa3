// Package window is the shell around the views: menus, dialogs, the status bar
// and jobs. It knows no view by name. Everything here and in the views runs on
// the UI thread, except the work of a job.
package window

import (
	"context"
	"image/color"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model/files/userdir"
)

// Desktop is what the window needs from the platform.
type Desktop struct {
	App    fyne.App
	Window fyne.Window
	// Files shows a file dialog, and may return while that is open. It calls answer
	// on the UI thread, with "" if the user cancels.
	Files func(r FileRequest, answer func(path string, err error))
	// Do queues a function for the UI thread.
	Do func(func())
	// Listen, if set, is called once the window is on the screen. From then on it
	// calls escape for each press of Escape, which many of Fyne's controls swallow.
	Listen func(escape func())
}

// Run shows the window until it is closed or ctx ends, then waits for
// background work to save its state.
func Run(ctx context.Context, d Desktop, views ...Entry) {
	s := New(ctx, d, views...)
	d.App.Lifecycle().SetOnStarted(func() {
		d.Do(func() {
			steadyCaret() // any earlier, and Fyne would not follow the system's theme
			s.Start()
		})
		// Fyne quits on a signal too, and only the driver's Quit is safe to repeat.
		context.AfterFunc(ctx, func() { d.Do(d.App.Driver().Quit) })
	})
	d.Window.ShowAndRun()
	s.Close()
}

const sidebarWidth = 252

// Shell is the frame around the views, and what they share.
type Shell struct {
	Desktop
	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
	jobs    []*Job // the newest first
	closing bool

	views     []*Entry
	current   *Entry
	root      *ui.Root
	stage     *fyne.Container
	status    *statusBar
	devices   devices
	trained   trained
	scrubbers []*ui.Scrubber

	Settings *userdir.Settings
	own      windowSettings
	store    store
	damaged  error // why the settings are the defaults
}

// New builds the views in a window. Start follows once that is on the screen.
func New(ctx context.Context, d Desktop, views ...Entry) *Shell {
	s := &Shell{Desktop: d, stage: container.NewStack(), status: newStatusBar(), own: windowSettings{Look: ui.System, Device: autoDevice}}
	s.store.failing = map[string]bool{}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.Settings, s.damaged = userdir.OpenSettings()
	s.Settings.Get(windowKey, &s.own)
	s.previewLook()

	rail := container.New(layout.NewCustomPaddedVBoxLayout(2))
	for _, e := range views {
		s.views = append(s.views, &e)
		e.view = e.build(s)
		e.Page = e.view.Page()
		e.body = frame(e.Page)
		e.leftIn = background()
		e.rail = ui.NewRailItem(e.Name, e.icon, func() { s.switchTo(&e) })
		rail.Add(e.rail)
	}
	left := container.NewStack(ui.Fill(ui.Rail, 0), ui.Pad(4, 6, rail))
	s.root = ui.NewRoot(ui.Tight(ui.Rows([]float32{1, 0, 0},
		ui.Tight(ui.Columns([]float32{0, 1}, left, s.stage)), s.status.alert, s.status.bar)))

	s.root.OnKey = func(fyne.KeyName) {}
	d.Window.Canvas().SetOnTypedKey(s.strayKey)
	d.Window.SetPadded(false)
	d.Window.SetContent(s.root)
	d.Window.SetMaster()
	d.Window.SetOnClosed(s.cancel) // after this, Fyne would run a job's posts on the job's own goroutine
	d.Window.SetOnDropped(func(_ fyne.Position, files []fyne.URI) {
		for _, f := range files {
			s.Dropped(f.Path())
		}
	})
	d.Window.Resize(fyne.NewSize(1260, 680)) // with a title bar, this fits 1280×720
	return s
}

// Start runs once the window is on the screen.
func (s *Shell) Start() {
	s.App.Settings().SetTheme(ui.Theme(s.own.Look))
	if s.Listen != nil {
		s.Listen(s.escape)
	}
	s.findDevices()
	s.switchTo(s.views[0])
	for _, e := range s.views {
		ui.Call(e.Started)
	}
	s.fail(s.damaged, nil)
}

// Close stops the jobs, waits for them, and makes the writes that are left.
func (s *Shell) Close() {
	if s.closing {
		return
	}
	s.closing = true
	s.cancel()
	s.workers.Wait()
	s.storeRest()
	for _, e := range s.views {
		ui.Call(e.Closed)
	}
}

// frame sets a page's sidebar beside its content.
func frame(p Page) fyne.CanvasObject {
	content := ui.Pad(ui.Gap, ui.Gap, p.Content)
	if p.Sidebar == nil && p.Action == nil {
		return content
	}
	side := ui.Scroll(ui.Pad(12, ui.Gap, container.New(layout.NewCustomPaddedVBoxLayout(12), p.Sidebar...)))
	if p.Action != nil {
		side = ui.Tight(ui.Rows([]float32{1, 0, 0}, side, widget.NewSeparator(), ui.Pad(12, ui.Gap, p.Action)))
	}
	side = ui.Wide(sidebarWidth, container.NewStack(ui.Fill(ui.Surface, 0), side))
	return ui.Tight(ui.Columns([]float32{0, 0, 1}, side, widget.NewSeparator(), content))
}

func (s *Shell) switchTo(e *Entry) {
	if e == s.current {
		return
	}
	if old := s.current; old != nil {
		for _, scrubber := range s.scrubbers {
			scrubber.Pause()
		}
		old.rail.SetChosen(false)
		old.leftIn = background()
		ui.Call(old.Hidden)
	}
	s.Window.Canvas().Unfocus()
	s.root.HideTip()
	s.Hush()
	s.current = e
	e.rail.SetChosen(true)
	s.stage.Objects = []fyne.CanvasObject{e.body}
	s.stage.Refresh()
	if e.leftIn != background() {
		// Fyne gives a new look only to what is in the window, and a refresh does not reach into lists and icons.
		s.App.Settings().SetTheme(s.App.Settings().Theme())
	}
	s.UpdateMenus()
	ui.Call(e.Shown)
	if e.Focus != nil && s.current == e {
		s.Focus(e.Focus)
	}
}

func background() color.Color { return theme.Color(theme.ColorNameBackground) }

// Relayout follows a change in what a view shows or hides.
func (s *Shell) Relayout() { s.root.Relayout() }

// Current is the view in front.
func (s *Shell) Current() Entry { return *s.current }

// Showing reports whether v is the view in front.
func (s *Shell) Showing(v View) bool { return s.current != nil && s.current.view == v }

// NewScrubber returns a scrubber that pauses when the user leaves its view.
func (s *Shell) NewScrubber(seek func(position int)) *ui.Scrubber {
	scrubber := ui.NewScrubber(s.Every, seek)
	s.scrubbers = append(s.scrubbers, scrubber)
	return scrubber
}

// previewLook gives the views their colours and sizes while they are built. Fyne
// follows the system's light and dark only if SetTheme comes after it has started.
func (s *Shell) previewLook() {
	look := ui.Theme(s.own.Look)
	if settings, ok := s.App.Settings().(interface{ OverrideTheme(fyne.Theme, string) }); ok {
		settings.OverrideTheme(look, "")
	} else {
		s.App.Settings().SetTheme(look)
	}
}

func (s *Shell) setLook(look ui.Look) {
	s.own.Look = look
	s.Remember(windowKey, s.own)
	s.App.Settings().SetTheme(ui.Theme(look))
	s.UpdateMenus()
}
