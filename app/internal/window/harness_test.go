package window

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
)

// patience only ends a test that hangs.
const patience = 2 * time.Minute

// harness is a window with no screen. The test's goroutine is its UI thread:
// what jobs post runs only inside until and settle.
type harness struct {
	*shell
	t     testing.TB
	home  string
	queue chan func()
	// answer is what the next file dialog returns; asked is the last request.
	answer string
	asked  FileRequest
}

// newHarness opens a window with empty user folders.
func newHarness(t testing.TB) *harness { return openHarness(t, t.TempDir()) }

// restart closes the window and opens another on the same user folders.
func (h *harness) restart() *harness {
	h.close()
	return openHarness(h.t, h.home)
}

func openHarness(t testing.TB, home string) *harness {
	t.Setenv("UNMASK_HOME", home)
	h := &harness{t: t, home: home, queue: make(chan func(), 1<<14)}
	app := test.NewApp()
	h.shell = newShell(t.Context(), Desktop{App: app, Window: app.NewWindow("Unmask"), Files: h, Do: func(f func()) { h.queue <- f }})
	t.Cleanup(h.close)
	h.start()
	first := viewOf[*generateView](h.shell)
	first.job.drop() // most tests have no use for the first boards
	first.update()
	return h
}

func (h *harness) Choose(r FileRequest, answer func(string, error)) {
	path := h.answer
	h.answer, h.asked = "", r
	answer(path, nil)
}

// willSave makes the next file dialog answer with a new file, and returns its path.
func (h *harness) willSave(name string) string {
	h.answer = filepath.Join(h.t.TempDir(), name)
	return h.answer
}

// until runs the UI thread until the condition holds.
func (h *harness) until(what string, holds func() bool) {
	h.t.Helper()
	timeout := time.After(patience)
	for !holds() {
		select {
		case f := <-h.queue:
			f()
		case <-timeout:
			h.t.Fatalf("gave up waiting until %s; the window's error is %q", what, h.problem())
		}
	}
}

// settle waits for every job to end, and fails if the window shows an error.
func (h *harness) settle() {
	h.t.Helper()
	if problem := h.settleProblem(); problem != "" {
		h.t.Fatalf("the window shows an error: %s", problem)
	}
}

// settleProblem waits for every job to end, and returns the error shown.
func (h *harness) settleProblem() string {
	h.t.Helper()
	h.until("all jobs end", func() bool { return len(h.jobs) == 0 })
	return h.problem()
}

func (h *harness) problem() string {
	if !h.status.alert.Visible() {
		return ""
	}
	return h.status.problem.Text
}

// visible lists the objects of a type that the user can see: those of the
// dialog, if one is open.
func visible[T any](h *harness) (found []T) {
	front := fyne.CanvasObject(h.root)
	if top := h.Window.Canvas().Overlays().Top(); top != nil {
		front = top
	}
	walk(front, fyne.Position{}, func(o fyne.CanvasObject, _ fyne.Position) {
		if match, ok := o.(T); ok {
			found = append(found, match)
		}
	})
	return found
}

// tap presses the button with that text, or that tip.
func (h *harness) tap(name string) {
	h.t.Helper()
	for _, b := range visible[*ui.Button](h) {
		if (b.Text == name || b.Tip == name) && !b.Disabled() {
			b.OnTapped()
			return
		}
	}
	h.t.Fatalf("there is no button %q to press", name)
}

// set gives a value to the field with that label, as the user would.
func (h *harness) set(label string, value any) {
	h.t.Helper()
	for _, f := range visible[*ui.Field](h) {
		if f.Label != label {
			continue
		}
		control := f.Control
		if c, ok := control.(*fyne.Container); ok {
			control = c.Objects[0]
		}
		switch c := control.(type) {
		case *widget.Select:
			if c.SetSelected(value.(string)); c.Selected != value && value != otherFile {
				h.t.Fatalf("%s offers %q, not %q", label, c.Options, value)
			}
		case interface{ SetChecked(bool) }:
			c.SetChecked(value.(bool))
		case interface{ SetValue(float64) }:
			c.SetValue(value.(float64))
		case interface{ SetText(string) }:
			c.SetText(value.(string))
		default:
			h.t.Fatalf("cannot set %s, a %T", label, c)
		}
		return
	}
	h.t.Fatalf("there is no field %q", label)
}

// menu chooses the menu item with that label.
func (h *harness) menu(label string) {
	h.t.Helper()
	menus := h.Window.MainMenu().Items
	for i := 0; i < len(menus); i++ {
		for _, item := range menus[i].Items {
			if item.ChildMenu != nil {
				menus = append(menus[:len(menus):len(menus)], item.ChildMenu)
			} else if item.Label == label && !item.Disabled {
				item.Action()
				return
			}
		}
	}
	h.t.Fatalf("there is no menu item %q to choose", label)
}

// press types keys into whatever has the keyboard.
func (h *harness) press(keys ...fyne.KeyName) {
	h.t.Helper()
	for _, key := range keys {
		if c := h.Window.Canvas(); c.Focused() != nil {
			c.Focused().TypedKey(&fyne.KeyEvent{Name: key})
		} else {
			c.OnTypedKey()(&fyne.KeyEvent{Name: key})
		}
	}
}

// text is all the words in sight, a line for each widget.
func (h *harness) text() string {
	var lines []string
	for _, o := range visible[fyne.Widget](h) {
		switch o := o.(type) {
		case *ui.Text:
			lines = append(lines, o.Text)
		case *widget.RichText:
			lines = append(lines, o.String())
		}
	}
	return strings.Join(lines, "\n")
}

// sees fails unless the words are in sight.
func (h *harness) sees(words string) {
	h.t.Helper()
	if all := h.text(); !strings.Contains(all, words) {
		h.t.Fatalf("the window does not show %q, but:\n%s", words, all)
	}
}

// lacks fails if the words are in sight.
func (h *harness) lacks(words string) {
	h.t.Helper()
	if all := h.text(); strings.Contains(all, words) {
		h.t.Fatalf("the window shows %q:\n%s", words, all)
	}
}

// screenshot paints the window into the folder that UNMASK_SCREENSHOTS names, if it is set.
func (h *harness) screenshot(name string) {
	h.t.Helper()
	folder := os.Getenv("UNMASK_SCREENSHOTS")
	if folder == "" {
		return
	}
	screen := software.NewCanvas()
	screen.SetPadded(false)
	screen.SetContent(h.root)
	screen.Resize(fyne.NewSize(1260, 650))
	screen.Capture() // charts learn their size from being painted
	for _, c := range visible[*chartPanel](h) {
		h.until("the chart is drawn", func() bool { return !c.plotting.running() })
	}
	f, err := os.Create(filepath.Join(folder, name+".png"))
	if err == nil {
		defer f.Close()
		err = png.Encode(f, screen.Capture())
	}
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *harness) fileHolds(path string, words ...string) {
	h.t.Helper()
	data, err := os.ReadFile(path)
	for _, want := range words {
		if !strings.Contains(string(data), want) {
			h.t.Errorf("%s lacks %q (%v)", path, want, err)
		}
	}
}

// exported chooses a menu item that saves a file, and opens the file.
func (h *harness) exported(item, name string) *os.File {
	h.t.Helper()
	path := h.willSave(name)
	h.menu(item)
	h.settle()
	f, err := os.Open(path)
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() { f.Close() })
	return f
}
