package window

import (
	"image/color"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
)

// A View is one screen of the window.
type View interface{ Page() Page }

// Page is what a view hands to the shell, once. Only Content is required.
type Page struct {
	// Sidebar holds ui.Sections, and scrolls when they do not fit.
	Sidebar []fyne.CanvasObject
	// Action stays in sight at the foot of the sidebar.
	Action  fyne.CanvasObject
	Content fyne.CanvasObject
	// Focus gets the keyboard when the view is shown.
	Focus fyne.Focusable
	// Terms are what Help explains after the sidebar's fields.
	Terms []Term

	// Commands adds this view's commands to the menus, and Everywhere those that it adds
	// to the File menu of all views. Call Shell.UpdateMenus when either may have changed.
	Commands   func(Menus)
	Everywhere func(file *Menu)
	// Drop is offered each file dropped on the window, the present view first,
	// and reports whether it took it.
	Drop func(path string) bool
	// Started runs once all views are built; Closed, after the last job has ended.
	Started, Shown, Hidden, Closed func()
}

// An Entry is a line in the list of views.
type Entry struct {
	Name  string
	icon  fyne.Resource
	build func(*Shell) View

	view View
	Page
	body fyne.CanvasObject
	rail *ui.RailItem
	// leftIn is the background colour when the view was built or last hidden.
	leftIn color.Color
}

// Register names a view. All are built when the window opens, so build only makes
// widgets: reading files and other work belong in its page's Shown.
func Register[V View](name string, icon fyne.Resource, build func(*Shell) V) Entry {
	return Entry{Name: name, icon: icon, build: func(s *Shell) View { return build(s) }}
}

// Find returns the first view that is a V, which may be an interface. It must not be called from a constructor.
func Find[V any](s *Shell) V { return entryOf[V](s).view.(V) }

// Show is Find, and brings the view to the front.
func Show[V any](s *Shell) V {
	s.switchTo(entryOf[V](s))
	return Find[V](s)
}

func entryOf[V any](s *Shell) *Entry {
	for _, e := range s.views {
		if _, ok := e.view.(V); ok {
			return e
		}
	}
	panic("the view is not registered")
}
