package window

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/canvas/tiles"
)

func TestJobKeepsPostsInOrderAndThinsOutRedraws(t *testing.T) {
	h := newHarness(t)
	const n = 20_000
	var posts []int
	redraws, last, atDone := 0, -1, -1
	h.run("Counting", func(_ context.Context, j *job) error {
		for i := range n {
			j.post(func() { posts = append(posts, i) })
			j.latest(func() { redraws, last = redraws+1, i })
		}
		return nil
	}, func(error) { atDone = len(posts) })
	h.settle()
	if atDone != n || !slices.IsSorted(posts) || last != n-1 || redraws > n/10 {
		t.Errorf("%d posts before done, sorted %v; %d redraws, the last for %d", atDone, slices.IsSorted(posts), redraws, last)
	}
}

func TestStopEndsAJobQuietlyAndDropSilencesIt(t *testing.T) {
	h := newHarness(t)
	h.settle()
	var heard []error
	wait := func(ctx context.Context, j *job) error {
		j.progress(1, 4, "")
		<-ctx.Done()
		j.post(func() { heard = append(heard, nil) })
		return ctx.Err()
	}
	done := func(err error) { heard = append(heard, err) }
	h.run("Replaced", wait, done).drop()
	h.run("Waiting", wait, done)
	h.until("progress shows", func() bool { return strings.Contains(h.text(), "Waiting: 1 of 4") })
	h.tap("Stop")
	h.settle()
	if !slices.Equal(heard, []error{nil, context.Canceled}) {
		t.Errorf("heard %v", heard)
	}
}

func TestALongJobsStopStaysWhereItIs(t *testing.T) {
	h := newHarness(t)
	wait := func(ctx context.Context, _ *job) error {
		<-ctx.Done()
		return ctx.Err()
	}
	long := h.run("Training", wait, nil)
	edge := func() float32 {
		return h.App.Driver().AbsolutePositionForObject(long.row.stop).X + long.row.stop.Size().Width
	}
	alone := edge()
	for range 5 {
		h.run("Making a maze", wait, nil)
	}
	if moved := edge() - alone; max(moved, -moved) > 5 {
		t.Errorf("it moved by %v", moved)
	}
	if room := long.row.text.Size().Width; room < 120 {
		t.Errorf("among six jobs its words have a width of %v", room)
	}
}

func TestErrorsAndPanicsAreShown(t *testing.T) {
	h := newHarness(t)
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	h.run("Failing", func(context.Context, *job) error { return errors.New("the disk is full") }, nil)
	h.settleProblem()
	h.sees("The disk is full")
	h.tap("Dismiss")
	h.settle()
	h.run("Crashing", func(context.Context, *job) error { panic("oops") }, nil)
	if got := h.settleProblem(); got != "Internal error: oops" {
		t.Errorf("shows %q", got)
	}
}

func TestClosingWaitsForJobsToSaveTheirState(t *testing.T) {
	h := newHarness(t)
	saved := false
	h.run("Training", func(ctx context.Context, _ *job) error {
		<-ctx.Done()
		saved = true
		return ctx.Err()
	}, nil)
	if h.close(); !saved {
		t.Error("close returned before the job ended")
	}
}

func TestSavingAddsTheExtensionAndAsksBeforeReplacing(t *testing.T) {
	h := newHarness(t)
	save := func(typed, text string) {
		h.answer = typed
		h.export("Save", "notes.txt", fileKind("Text", "txt"), func(_ context.Context, w io.Writer, _ string) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
	path := h.willSave("plan")
	holds := func(want string) {
		t.Helper()
		h.settle()
		if got, err := os.ReadFile(path + ".txt"); string(got) != want {
			t.Fatalf("the file holds %q (%v), want %q", got, err, want)
		}
	}
	save(path, "first")
	holds("first")
	save(path, "second")
	h.press(fyne.KeyEscape)
	holds("first")
	save(path, "third")
	h.tap("Replace")
	holds("third")
	save(path+".docx", "fourth")
	h.sees("Cannot save this as .docx; the choices are .txt")
}

// openDialog is a file dialog that stays open until the test answers it.
type openDialog struct {
	shown  int
	answer func(string, error)
}

func (d *openDialog) Choose(_ FileRequest, answer func(string, error)) {
	d.shown, d.answer = d.shown+1, answer
}

func TestTheWindowTakesNoInputWhileAFileDialogIsOpen(t *testing.T) {
	h, dialog := newHarness(t), new(openDialog)
	path := h.willSave("trial.xsb")
	if err := os.WriteFile(path, []byte(threeLevels), 0o666); err != nil {
		t.Fatal(err)
	}
	h.Files = dialog
	h.menu("Open a pack…")
	h.menu("Open a pack…")
	h.menu("Maze")
	h.dropped(path)
	h.settle()
	if buttons := visible[*ui.Button](h); dialog.shown != 1 || h.current.name != "Generate" || len(buttons) > 0 {
		t.Fatalf("%d dialogs over %s, with %d buttons in reach", dialog.shown, h.current.name, len(buttons))
	}
	dialog.answer(path, nil)
	h.settle()
	h.sees("Opened 3 levels")
}

func TestAnEndingTypedBeforeTheOfferedOneWins(t *testing.T) {
	h := newHarness(t)
	typed := h.willSave("walls.svg.png")
	h.menu("Wall count chart…")
	h.settle()
	h.fileHolds(strings.TrimSuffix(typed, ".png"), "<svg")
}

func TestAMessageStaysWithItsViewAndAnErrorUntilEscape(t *testing.T) {
	h := newHarness(t)
	h.menu("Edit")
	h.menu("Undo")
	h.sees("nothing to undo")
	h.fail(errors.New("the disk is full"))
	h.menu("Generate")
	if strings.Contains(h.text(), "nothing to undo") {
		t.Error("the editor's message shows in Generate")
	}
	h.sees("The disk is full")
	h.press(fyne.KeyEscape)
	h.settle()
}

func TestEnterAndEscapeWorkFromADialogsFields(t *testing.T) {
	h := newHarness(t)
	var taken []string
	take := func(label string) choice { return choice{label, func() { taken = append(taken, label) }} }
	for _, key := range []fyne.KeyName{fyne.KeyEscape, fyne.KeyReturn} {
		field := ui.NewNumber("1", 0, 9)
		h.ask("Make", field, take("Cancel"), take("Make"))
		h.focus(field)
		h.press(key)
	}
	h.focus(viewOf[*generateView](h.shell).grid)
	if h.press(fyne.KeyEscape); !slices.Equal(taken, []string{"Cancel", "Make"}) {
		t.Errorf("took %q", taken)
	}
}

func TestHelpSaysEachThingOnceAndScrollsByKeyboard(t *testing.T) {
	h, _ := openCompare(t)
	h.menu("Explain this view")
	h.sees("Jensen–Shannon")
	for _, name := range []string{"Vary. ", "Order. "} {
		if n := strings.Count(h.text(), name); n != 1 {
			t.Errorf("%q is explained %d times", name, n)
		}
	}
	h.press(fyne.KeyEscape)
	h.menu("Train")
	h.menu("Explain this view")
	if h.press(fyne.KeyDown); visible[*container.Scroll](h)[0].Offset.Y == 0 {
		t.Error("Down did not scroll")
	}
}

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

func TestTheLookSurvivesARestartAndDamagedSettingsAreReported(t *testing.T) {
	h := newHarness(t)
	h.menu("Dark")
	if h = h.restart(); tiles.Palette() != canvas.Dark {
		t.Error("the window is light again")
	}
	h.close()
	if err := os.WriteFile(filepath.Join(h.home, "settings.json"), []byte("{oops"), 0o666); err != nil {
		t.Fatal(err)
	}
	h.restart().sees("settings.json")
}

func TestPasteGoesToTheTextBeingTyped(t *testing.T) {
	h := newHarness(t)
	entry, pasted := ui.NewEntry(1), false
	h.ask("Name", entry, choice{label: "Close"})
	h.focus(entry)
	h.App.Clipboard().SetContent("Warehouse")
	h.perform(command{key: &fyne.ShortcutPaste{}, do: func() { pasted = true }})
	if entry.Text != "Warehouse" || pasted {
		t.Errorf("the entry holds %q, and the view's own paste ran: %v", entry.Text, pasted)
	}
}

func TestEveryViewFitsASmallScreenAndExplainsItself(t *testing.T) {
	h := newHarness(t)
	for i := range h.views {
		e := &h.views[i]
		h.menu(e.name)
		if size := test.WidgetRenderer(h.root).Objects()[0].MinSize(); size.Max(ui.Smallest) != ui.Smallest {
			t.Errorf("%s needs %v", e.name, size)
		}
		for _, f := range ui.Fields(e.sidebar...) {
			if f.Help == "" {
				t.Errorf("%s does not explain %q", e.name, f.Label)
			}
		}
		keys := map[string]string{}
		for _, c := range slices.Concat(h.commands()...) {
			if c.key == nil {
				continue
			}
			if other, taken := keys[c.key.ShortcutName()]; taken {
				t.Errorf("in %s, %q and %q share a key", e.name, other, c.label)
			}
			keys[c.key.ShortcutName()] = c.label
		}
	}
}
