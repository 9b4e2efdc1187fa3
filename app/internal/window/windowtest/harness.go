// Package windowtest drives a window with no screen, as a user would. Only tests import it.
package windowtest

import (
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
)

// Patience only ends a test that hangs.
const Patience = 2 * time.Minute

// Harness is a window with no screen. The test's goroutine is its UI thread:
// what jobs post runs only inside Until and Settle.
type Harness struct {
	*window.Shell
	T      testing.TB
	Home   string
	views  []window.Entry
	queue  chan func()
	escape func()
	// Answer is what the next file dialog returns; Asked is the last request.
	Answer string
	Asked  window.FileRequest
}

// Open opens a window on the first of some views, with empty user folders.
func Open(t testing.TB, views ...window.Entry) *Harness { return OpenIn(t, t.TempDir(), views...) }

// Blank is a view that shows and starts nothing.
var Blank = View("Blank", func(*window.Shell) blank { return blank{} })

type blank struct{}

func (blank) Page() window.Page { return window.Page{Content: &fyne.Container{}} }

// View is window.Register with any icon.
func View[V window.View](name string, build func(*window.Shell) V) window.Entry {
	return window.Register(name, ui.SparkIcon, build)
}

// Restart closes the window and opens another on the same user folders.
func (h *Harness) Restart() *Harness {
	h.Close()
	return OpenIn(h.T, h.Home, h.views...)
}

// OpenIn is Open with the user folders in home.
func OpenIn(t testing.TB, home string, views ...window.Entry) *Harness {
	t.Setenv("UNMASK_HOME", home)
	t.Setenv("UNMASK_OPENCL", "off") // asking the drivers takes a process for each window
	h := &Harness{T: t, Home: home, views: views, queue: make(chan func(), 1<<14)}
	app := test.NewApp()
	h.Shell = window.New(t.Context(), window.Desktop{
		App: app, Window: app.NewWindow("Unmask"), Files: h.choose,
		Do:     func(f func()) { h.queue <- f },
		Listen: func(escape func()) { h.escape = escape },
	}, views...)
	t.Cleanup(h.Close)
	h.Start()
	return h
}

func (h *Harness) choose(r window.FileRequest, answer func(string, error)) {
	path := h.Answer
	h.Answer = ""
	h.Asked = r
	answer(path, nil)
}

// WillSave makes the next file dialog answer with a new file, and returns its path.
func (h *Harness) WillSave(name string) string {
	h.Answer = filepath.Join(h.T.TempDir(), name)
	return h.Answer
}

// Until runs the UI thread until the condition holds.
func (h *Harness) Until(what string, holds func() bool) {
	h.T.Helper()
	timeout := time.After(Patience)
	for !holds() {
		select {
		case f := <-h.queue:
			f()
		case <-timeout:
			h.T.Fatalf("gave up waiting until %s; the window's error is %q", what, h.Problem())
		}
	}
}

// Settle waits for every job to end, and fails if the window shows an error.
func (h *Harness) Settle() {
	h.T.Helper()
	if problem := h.SettleProblem(); problem != "" {
		h.T.Fatalf("the window shows an error: %s", problem)
	}
}

// SettleProblem waits for every job to end, and returns the error shown.
func (h *Harness) SettleProblem() string {
	h.T.Helper()
	h.Until("all jobs end", func() bool { return h.Jobs() == 0 })
	return h.Problem()
}

// Visible lists the objects of a type that the user can see: those of the
// dialog, if one is open.
func Visible[T any](h *Harness) (found []T) {
	front := h.Window.Content()
	if top := h.Window.Canvas().Overlays().Top(); top != nil {
		front = top
	}
	Walk(front, fyne.Position{}, func(o fyne.CanvasObject, _ fyne.Position) {
		if match, ok := o.(T); ok {
			found = append(found, match)
		}
	})
	return found
}

// Tap presses the button with that text, or that tip.
func (h *Harness) Tap(name string) {
	h.T.Helper()
	for _, b := range Visible[*ui.Button](h) {
		if (b.Text == name || b.Tip == name) && !b.Disabled() {
			b.OnTapped()
			return
		}
	}
	h.T.Fatalf("there is no button %q to press", name)
}

// Control finds the control of the field with that label, or the first of several.
func (h *Harness) Control(label string) fyne.CanvasObject {
	h.T.Helper()
	fields := Visible[*ui.Field](h)
	i := slices.IndexFunc(fields, func(f *ui.Field) bool { return f.Label == label })
	if i < 0 {
		h.T.Fatalf("there is no field %q", label)
	}
	control := fields[i].Control
	for c, ok := control.(*fyne.Container); ok; c, ok = control.(*fyne.Container) {
		control = c.Objects[0]
	}
	return control
}

// Set gives a value to the field with that label, as the user would.
func (h *Harness) Set(label string, value any) {
	h.T.Helper()
	switch c := h.Control(label).(type) {
	case *widget.Select:
		c.SetSelected(value.(string))
		if c.Selected != value && value != view.OtherFile {
			h.T.Fatalf("%s offers %q, not %q", label, c.Options, value)
		}
	case interface{ SetChecked(bool) }:
		c.SetChecked(value.(bool))
	case interface{ SetValue(float64) }:
		c.SetValue(value.(float64))
	case interface{ SetText(string) }:
		c.SetText(value.(string))
	default:
		h.T.Fatalf("cannot set %s, a %T", label, c)
	}
}

// MenuItems lists the items of all menus, and of those inside them.
func (h *Harness) MenuItems() (items []*fyne.MenuItem) {
	menus := slices.Clone(h.Window.MainMenu().Items)
	for i := 0; i < len(menus); i++ {
		for _, item := range menus[i].Items {
			if item.ChildMenu != nil {
				menus = append(menus, item.ChildMenu)
			} else {
				items = append(items, item)
			}
		}
	}
	return items
}

// Menu chooses the menu item with that label.
func (h *Harness) Menu(label string) {
	h.T.Helper()
	for _, item := range h.MenuItems() {
		if item.Label == label && !item.Disabled {
			item.Action()
			return
		}
	}
	h.T.Fatalf("there is no menu item %q to choose", label)
}

// Visit goes to a view, and stops the work with which it fills its first screen.
func (h *Harness) Visit(name string) {
	h.T.Helper()
	h.Menu(name)
	h.Menu("Stop the newest job")
}

// Press types keys into whatever has the keyboard.
func (h *Harness) Press(keys ...fyne.KeyName) {
	h.T.Helper()
	for _, key := range keys {
		if key == fyne.KeyEscape {
			h.escape()
		}
		if c := h.Window.Canvas(); c.Focused() != nil {
			c.Focused().TypedKey(&fyne.KeyEvent{Name: key})
		} else {
			c.OnTypedKey()(&fyne.KeyEvent{Name: key})
		}
	}
}

// Text is all the words in sight, a line for each widget.
func (h *Harness) Text() string {
	var lines []string
	for _, o := range Visible[fyne.Widget](h) {
		switch o := o.(type) {
		case *ui.Text:
			lines = append(lines, o.Text)
		case *widget.RichText:
			lines = append(lines, o.String())
		}
	}
	return strings.Join(lines, "\n")
}

// Sees fails unless the words are in sight.
func (h *Harness) Sees(words string) {
	h.T.Helper()
	if all := h.Text(); !strings.Contains(all, words) {
		h.T.Fatalf("the window does not show %q, but:\n%s", words, all)
	}
}

// Lacks fails if the words are in sight.
func (h *Harness) Lacks(words string) {
	h.T.Helper()
	if all := h.Text(); strings.Contains(all, words) {
		h.T.Fatalf("the window shows %q:\n%s", words, all)
	}
}

// Screenshot paints the window into the folder that UNMASK_SCREENSHOTS names, if it is set.
func (h *Harness) Screenshot(name string) {
	h.T.Helper()
	folder := os.Getenv("UNMASK_SCREENSHOTS")
	if folder == "" {
		return
	}
	screen := software.NewCanvas()
	screen.SetPadded(false)
	screen.SetContent(h.Window.Content())
	screen.Resize(fyne.NewSize(1260, 650))
	before := h.Jobs()
	screen.Capture() // charts learn their size from being painted
	h.Until("the charts are drawn", func() bool { return h.Jobs() <= before })
	f, err := os.Create(filepath.Join(folder, name+".png"))
	if err == nil {
		defer f.Close()
		err = png.Encode(f, screen.Capture())
	}
	if err != nil {
		h.T.Fatal(err)
	}
}

func (h *Harness) FileHolds(path string, words ...string) {
	h.T.Helper()
	data, err := os.ReadFile(path)
	for _, want := range words {
		if !strings.Contains(string(data), want) {
			h.T.Errorf("%s lacks %q (%v)", path, want, err)
		}
	}
}

// Exported chooses a menu item that saves a file, and opens the file.
func (h *Harness) Exported(item, name string) *os.File {
	h.T.Helper()
	path := h.WillSave(name)
	h.Menu(item)
	h.Settle()
	f, err := os.Open(path)
	if err != nil {
		h.T.Fatal(err)
	}
	h.T.Cleanup(func() { f.Close() })
	return f
}
