package window_test

import (
	"context"
	"errors"
	"image/color"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/canvas"
	"unmask/canvas/tiles"
)

func TestJobKeepsPostsInOrderAndThinsOutRedraws(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank)
	const n = 20_000
	var posts []int
	redraws, last, atDone := 0, -1, -1
	h.Run("Counting", func(_ context.Context, j *window.Job) error {
		for i := range n {
			j.Post(func() { posts = append(posts, i) })
			j.Latest(func() { redraws, last = redraws+1, i })
		}
		return nil
	}, func(error) { atDone = len(posts) })
	h.Settle()
	if atDone != n || !slices.IsSorted(posts) || last != n-1 || redraws > n/10 {
		t.Errorf("%d posts before done, sorted %v; %d redraws, the last for %d", atDone, slices.IsSorted(posts), redraws, last)
	}
}

func TestStopEndsAJobQuietlyAndDropSilencesIt(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank)
	h.Settle()
	var heard []error
	wait := func(ctx context.Context, j *window.Job) error {
		j.Progress(1, 4, "")
		<-ctx.Done()
		j.Post(func() { heard = append(heard, nil) })
		return ctx.Err()
	}
	done := func(err error) { heard = append(heard, err) }
	h.Run("Replaced", wait, done).Drop()
	h.Run("Waiting", wait, done)
	h.Until("progress shows", func() bool { return strings.Contains(h.Text(), "Waiting: 1 of 4") })
	h.Tap("Stop")
	h.Settle()
	if !slices.Equal(heard, []error{nil, context.Canceled}) {
		t.Errorf("heard %v", heard)
	}
}

func TestALongJobsStopStaysWhereItIs(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank)
	wait := func(ctx context.Context, _ *window.Job) error {
		<-ctx.Done()
		return ctx.Err()
	}
	h.Run("Training", wait, nil)
	stop, texts := windowtest.Visible[*ui.Button](h)[0], windowtest.Visible[*ui.Text](h)
	words := texts[slices.IndexFunc(texts, func(t *ui.Text) bool { return t.Text == "Training…" })]
	edge := func() float32 {
		return h.App.Driver().AbsolutePositionForObject(stop).X + stop.Size().Width
	}
	alone := edge()
	for range 5 {
		h.Run("Making a maze", wait, nil)
	}
	if moved := edge() - alone; max(moved, -moved) > 5 {
		t.Errorf("it moved by %v", moved)
	}
	if room := words.Size().Width; room < 120 {
		t.Errorf("among six jobs its words have a width of %v", room)
	}
}

func TestErrorsAndPanicsAreShown(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank)
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	h.Run("Failing", func(context.Context, *window.Job) error { return errors.New("the disk is full") }, nil)
	h.SettleProblem()
	h.Sees("The disk is full")
	h.Tap("Dismiss")
	h.Settle()
	h.Run("Crashing", func(context.Context, *window.Job) error { panic("oops") }, nil)
	if got := h.SettleProblem(); got != "Internal error: oops" {
		t.Errorf("shows %q", got)
	}
}

func TestClosingWaitsForJobsToSaveTheirState(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank)
	saved := false
	h.Run("Training", func(ctx context.Context, _ *window.Job) error {
		<-ctx.Done()
		saved = true
		return ctx.Err()
	}, nil)
	if h.Close(); !saved {
		t.Error("close returned before the job ended")
	}
}

func TestSavingAddsTheExtensionAndAsksBeforeReplacing(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank)
	save := func(typed, text string) {
		h.Answer = typed
		h.Export("Save", "notes.txt", window.Kind("Text", "txt"), func(_ context.Context, w io.Writer, _ string) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
	path := h.WillSave("plan")
	holds := func(want string) {
		t.Helper()
		h.Settle()
		if got, err := os.ReadFile(path + ".txt"); string(got) != want {
			t.Fatalf("the file holds %q (%v), want %q", got, err, want)
		}
	}
	save(path, "first")
	holds("first")
	save(path, "second")
	h.Press(fyne.KeyEscape)
	holds("first")
	save(path, "third")
	h.Tap("Replace")
	holds("third")
	save(path+".docx", "fourth")
	h.Sees("Cannot save this as .docx; the choices are .txt")
}

func TestEnterAndEscapeWorkFromADialogsFields(t *testing.T) {
	h := windowtest.Open(t, pastingView)
	var taken []string
	take := func(label string) window.Choice {
		return window.Choice{Label: label, Do: func() { taken = append(taken, label) }}
	}
	for _, key := range []fyne.KeyName{fyne.KeyEscape, fyne.KeyReturn} {
		field := ui.NewNumber("1", 0, 9)
		h.Ask("Make", field, take("Cancel"), take("Make"))
		h.Focus(field)
		h.Press(key)
	}
	h.Focus(h.Current().Focus)
	if h.Press(fyne.KeyEscape); !slices.Equal(taken, []string{"Cancel", "Make"}) {
		t.Errorf("took %q", taken)
	}
}

func TestTheLookSurvivesARestartAndDamagedSettingsAreReported(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank)
	h.Menu("Dark")
	if h = h.Restart(); tiles.Palette() != canvas.Dark {
		t.Error("the window is light again")
	}
	h.Close()
	if err := os.WriteFile(filepath.Join(h.Home, "settings.json"), []byte("{oops"), 0o666); err != nil {
		t.Fatal(err)
	}
	h.Restart().Sees("settings.json")
}

// pasting is a view with a field, and a paste of its own.
type pasting struct {
	entry  *ui.Entry
	pasted bool
}

var pastingView = windowtest.View("Pasting", func(*window.Shell) *pasting { return &pasting{entry: ui.NewEntry(1)} })

func (p *pasting) Page() window.Page {
	return window.Page{Content: p.entry, Focus: p.entry, Commands: func(m window.Menus) {
		m.Edit.Add("Paste", func() { p.pasted = true }).Pastes(nil)
	}}
}

func TestPasteGoesToTheTextBeingTyped(t *testing.T) {
	h := windowtest.Open(t, pastingView)
	h.Paste("Paste", "Warehouse")
	if p := window.Find[*pasting](h.Shell); p.entry.Text != "Warehouse" || p.pasted {
		t.Errorf("the entry holds %q, and the view's own paste ran: %v", p.entry.Text, p.pasted)
	}
}

// listing is a view whose text lies in a list's items.
type listing struct{ list *widget.List }

func (l *listing) Page() window.Page { return window.Page{Content: l.list} }

func TestAHiddenViewFollowsAChangeOfLook(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank, windowtest.View("Listing", func(*window.Shell) *listing {
		item := func() fyne.CanvasObject { return ui.NewText("An item") }
		return &listing{widget.NewList(func() int { return 1 }, item, func(int, fyne.CanvasObject) {})}
	}))
	inkAfter := func(look string) (ink color.Color) {
		h.Visit(windowtest.Blank.Name)
		h.Menu(look)
		h.Visit("Listing")
		for _, text := range windowtest.Visible[*fynecanvas.Text](h) {
			if text.Text == "An item" {
				ink = text.Color
			}
		}
		return ink
	}
	for _, look := range []string{"Dark", "Light", "Dark"} {
		if ink, want := inkAfter(look), theme.Color(theme.ColorNameForeground); ink != want {
			t.Errorf("%s: the item is in %v, not %v", look, ink, want)
		}
	}
}

func TestAnErrorLastsAsLongAsItsSubject(t *testing.T) {
	h := windowtest.Open(t, pastingView, windowtest.Blank)
	first := h.Current().Name
	for name, moveOn := range map[string]func(){
		"Escape":         func() { h.Press(fyne.KeyEscape) },
		"Hush":           h.Hush,
		"a view's entry": func() { h.Menu("Blank") },
	} {
		h.Fail(errors.New("bad"))
		moveOn()
		if h.Problem() != "" {
			t.Errorf("the error outlives %s", name)
		}
		h.Menu(first)
	}
	h.Run("Training", func(context.Context, *window.Job) error { return errors.New("the disk is full") }, nil)
	h.Menu("Blank")
	h.SettleProblem()
	h.Hush()
	h.Sees("The disk is full")
}

func TestStoreWritesTheNewestComplainsOnceAndFinishesAtClose(t *testing.T) {
	h := windowtest.Open(t, windowtest.Blank)
	var written []string
	store := func(key, text string, err error) {
		h.Store(key, "it is at risk", func() error {
			written = append(written, text)
			return err
		})
	}
	for _, text := range []string{"a1", "a2", "b1", "a3"} {
		store(text[:1], text, nil)
	}
	h.Settle()
	for _, want := range []string{"It is at risk: full", ""} {
		store("a", "failed", errors.New("full"))
		if got := h.SettleProblem(); got != want {
			t.Errorf("shows %q, want %q", got, want)
		}
		h.Press(fyne.KeyEscape)
	}
	store("a", "a4", nil)
	store("a", "a5", nil)
	h.Close()
	if got := strings.Join(written, " "); got != "a1 b1 a3 failed failed a4 a5" {
		t.Errorf("wrote %s", got)
	}
}

// counting is a view whose command depends on a number.
type counting struct{ n, told int }

func (c *counting) Page() window.Page {
	return window.Page{Content: &fyne.Container{}, Commands: func(m window.Menus) {
		n := c.n
		m.Own.Add("Tell", func() { c.told = n }).If(n < 2)
	}}
}

func TestMenusAreReplacedOnlyWhenTheyLookDifferent(t *testing.T) {
	c := &counting{}
	h := windowtest.Open(t, windowtest.View("Counting", func(*window.Shell) *counting { return c }))
	first := h.Window.MainMenu()
	c.n = 1
	h.UpdateMenus()
	h.Menu("Tell")
	if kept := h.Window.MainMenu() == first; !kept || c.told != 1 {
		t.Errorf("the menus were kept: %v, and the command told %d", kept, c.told)
	}
	c.n = 2
	h.UpdateMenus()
	if h.Window.MainMenu() == first {
		t.Error("the command was not greyed out")
	}
}
