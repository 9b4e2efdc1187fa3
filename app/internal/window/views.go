package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
)

// views lists the views from the top of the rail down. All are built when the
// window opens, so a constructor only makes widgets: reading files and other
// work belong in its page's shown.
func views() []entry {
	return []entry{
		register("Generate", ui.SparkIcon, newGenerateView),
		register("Play", theme.MediaPlayIcon(), newPlayView),
		register("Edit", theme.DocumentCreateIcon(), newEditView),
		register("Pack", theme.FolderIcon(), newPackView),
		register("Train", ui.CurveIcon, newTrainView),
		register("Compare", ui.BarsIcon, newCompareView),
		register("Maze", ui.MazeIcon, newMazeView),
		register("Arena", ui.TrophyIcon, newArenaView),
	}
}

// A view is one screen of the window.
type view interface{ page() page }

// page is what a view hands to the shell, once. Only content is required.
type page struct {
	// sidebar holds ui.Sections, and scrolls when they do not fit.
	sidebar []fyne.CanvasObject
	// action stays in sight at the foot of the sidebar.
	action  fyne.CanvasObject
	content fyne.CanvasObject
	// focus gets the keyboard when the view is shown.
	focus fyne.Focusable
	// terms are what Help explains after the sidebar's fields.
	terms []term

	// commands gives the menu items of this view, and everywhere those that it
	// offers in all views. Call shell.updateMenus when either answer changes.
	commands, everywhere func() []command
	// drop is offered each file dropped on the window, the present view first,
	// and reports whether it took it.
	drop func(path string) bool
	// started runs once all views are built; closed, after the last job has ended.
	started, shown, hidden, closed func()
}

type entry struct {
	name  string
	icon  fyne.Resource
	build func(*shell) view

	view view
	page
	body fyne.CanvasObject
	rail *ui.RailItem
}

func register[V view](name string, icon fyne.Resource, build func(*shell) V) entry {
	return entry{name: name, icon: icon, build: func(s *shell) view { return build(s) }}
}

// viewOf returns the view of a type. It must not be called from a constructor.
func viewOf[V view](s *shell) V { return entryOf[V](s).view.(V) }

// show brings the view of a type to the front and returns it.
func show[V view](s *shell) V {
	s.switchTo(entryOf[V](s))
	return viewOf[V](s)
}

func entryOf[V view](s *shell) *entry {
	for i := range s.views {
		if _, ok := s.views[i].view.(V); ok {
			return &s.views[i]
		}
	}
	panic("the view is not registered")
}
