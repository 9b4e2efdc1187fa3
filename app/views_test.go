//go:build !headless && cgo

package app

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
)

// open is the whole window with no screen, and without its first boards.
func open(t *testing.T) *windowtest.Harness {
	h := windowtest.Open(t, views()...)
	h.Visit("Generate")
	h.Settle()
	return h
}

// openDialog is a file dialog that stays open until the test answers it.
type openDialog struct {
	shown  int
	answer func(string, error)
}

func (d *openDialog) Choose(_ window.FileRequest, answer func(string, error)) {
	d.shown, d.answer = d.shown+1, answer
}

func TestTheWindowTakesNoInputWhileAFileDialogIsOpen(t *testing.T) {
	h, dialog := open(t), new(openDialog)
	path := h.WillSave("trial.xsb")
	if err := os.WriteFile(path, []byte(windowtest.ThreeLevels), 0o666); err != nil {
		t.Fatal(err)
	}
	h.Files = dialog.Choose
	h.Menu("Open a pack…")
	h.Menu("Open a pack…")
	h.Menu("Maze")
	h.Dropped(path)
	h.Settle()
	if buttons := windowtest.Visible[*ui.Button](h); dialog.shown != 1 || h.Current().Name != "Generate" || len(buttons) > 0 {
		t.Fatalf("%d dialogs over %s, with %d buttons in reach", dialog.shown, h.Current().Name, len(buttons))
	}
	dialog.answer(path, nil)
	h.Settle()
	h.Sees("Opened 3 levels")
}

func TestAMessageStaysWithItsViewAndAFailedSaveUntilEscape(t *testing.T) {
	h := open(t)
	h.Menu("Edit")
	h.Menu("Undo")
	h.Sees("nothing to undo")
	h.WillSave("missing/level.png")
	h.Menu("Export the level as a picture…")
	problem := h.SettleProblem()
	h.Menu("Undo")
	h.Menu("Generate")
	if strings.Contains(h.Text(), "nothing to undo") {
		t.Error("the editor's message shows in Generate")
	}
	if problem == "" || h.Problem() != problem {
		t.Errorf("the error was %q, and is %q", problem, h.Problem())
	}
	h.Press(fyne.KeyEscape)
	h.Settle()
}

func TestHelpSaysEachThingOnceAndScrollsByKeyboard(t *testing.T) {
	h := open(t)
	h.Visit("Compare")
	h.Menu("Explain this view")
	h.Sees("Jensen–Shannon")
	for _, name := range []string{"Vary. ", "Ordering. "} {
		if n := strings.Count(h.Text(), name); n != 1 {
			t.Errorf("%q is explained %d times", name, n)
		}
	}
	h.Press(fyne.KeyEscape)
	h.Menu("Train")
	h.Menu("Explain this view")
	if h.Press(fyne.KeyDown); windowtest.Visible[*container.Scroll](h)[0].Offset.Y == 0 {
		t.Error("Down did not scroll")
	}
}

func TestEveryViewFitsASmallScreenAndExplainsItself(t *testing.T) {
	h := open(t)
	for _, e := range views() {
		h.Visit(e.Name)
		if size := windowtest.Needs(h.Window); size.Max(ui.Smallest) != ui.Smallest {
			t.Errorf("%s needs %v", e.Name, size)
		}
		for _, f := range ui.Fields(h.Current().Sidebar...) {
			if f.Help == "" {
				t.Errorf("%s does not explain %q", e.Name, f.Label)
			}
		}
		keys := map[string]string{}
		for _, item := range h.MenuItems() {
			if item.Shortcut == nil {
				continue
			}
			if other, taken := keys[item.Shortcut.ShortcutName()]; taken {
				t.Errorf("in %s, %q and %q share a key", e.Name, other, item.Label)
			}
			keys[item.Shortcut.ShortcutName()] = item.Label
		}
	}
}

func TestNoViewCutsItsOwnWordsShort(t *testing.T) {
	h := open(t)
	h.OpenPack(windowtest.ThreeLevels)
	h.Set("Title", "The long way round")
	h.Generate("2")
	for _, e := range views() {
		if h.Menu(e.Name); e.Name == "Compare" {
			h.Menu("Stop the newest job") // its first look takes seconds
		}
		h.Settle()
		if slices.ContainsFunc(windowtest.Visible[*ui.Button](h), func(b *ui.Button) bool { return b.Text == "Advanced" }) {
			h.Tap("Advanced")
		}
		h.NoneCut(e.Name)
	}
}

// Find panics if no view is the one asked for.
func TestEveryHandOverHasItsOwnView(t *testing.T) {
	s := open(t).Shell
	for name, found := range map[string]any{
		"Generate": window.Find[view.Generator](s), "Play": window.Find[view.Player](s), "Edit": window.Find[view.Editor](s),
		"Pack": window.Find[view.Pack](s), "Compare": window.Find[view.Comparer](s), "Maze": window.Find[view.MazeSolver](s),
		"Arena": window.Find[view.Arena](s),
	} {
		if got := fmt.Sprintf("%T", found); got != "*"+strings.ToLower(name)+".View" {
			t.Errorf("what is meant for %s goes to a %s", name, got)
		}
	}
}
