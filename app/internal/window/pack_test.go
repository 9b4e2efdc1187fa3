package window

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

const threeLevels = `Collection: Trial

Long
########
#      #
# @$  .#
#      #
########

Short
#####
#@$.#
#####

Short, turned
###
#@#
#$#
#.#
###
`

// openPack opens a file with the given text, and returns its path.
func (h *harness) openPack(text string) string {
	h.t.Helper()
	path := h.willSave("trial.sok")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		h.t.Fatal(err)
	}
	h.menu("Open a pack…")
	h.settle()
	return path
}

func (h *harness) paste(label, text string) {
	h.t.Helper()
	h.App.Clipboard().SetContent(text)
	h.menu(label)
	h.settle()
}

// dragFirstCard drags the first card of the pack to the right.
func (h *harness) dragFirstCard(by float32) {
	h.Window.Resize(fyne.NewSize(1260, 680))
	layers := slices.DeleteFunc(visible[fyne.Draggable](h), func(d fyne.Draggable) bool { return fmt.Sprintf("%T", d) != "*ui.dragLayer" })
	layers[0].Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(20+by, 20)}, Dragged: fyne.NewDelta(by, 0)})
	layers[0].DragEnd()
}

func packTitles(t *testing.T, path string) string {
	t.Helper()
	p, err := level.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var titles []string
	for _, l := range p.Levels {
		titles = append(titles, l.Title)
	}
	return strings.Join(titles, "/")
}

func TestMakeOrderAndExportAPack(t *testing.T) {
	h := newHarness(t)
	path := h.openPack(threeLevels)
	h.sees("3 solvable")
	h.tap("Order by difficulty")
	h.settle()
	h.tap("Find duplicates")
	h.settle()
	h.tap("Remove the copies")
	h.dragFirstCard(200)
	h.press(fyne.KeyLeft)
	h.set("Title", "Longest")
	h.tap("Turn right")
	h.paste("Paste levels or a solution", "######\n#@$ .#\n######\nTitle: Pasted")
	h.tap("Add missing solutions")
	h.settle()
	h.screenshot("pack")
	h.tap("Save")
	h.settle()
	if got := packTitles(t, path); got != "Longest/Pasted/Short" {
		t.Errorf("saved %s", got)
	}

	exported := h.willSave("out.slc")
	h.menu("SLC…")
	h.settle()
	p, _ := level.ReadFile(exported)
	if moves, _ := p.Levels[0].Solution(); moves != "DDD" || p.Title != "Trial" {
		t.Errorf("exported %+v", p)
	}
	h.willSave("out.txt")
	if h.menu("Boxoban…"); !strings.Contains(h.settleProblem(), `"Longest"`) {
		t.Errorf("the refusal is %q", h.problem())
	}
	for _, label := range []string{"Contact sheet…", "Export the level as a picture…", "Export its solution as a GIF…"} {
		folder := filepath.Dir(h.willSave("out"))
		h.menu(label)
		h.settle()
		if files, _ := os.ReadDir(folder); len(files) != 1 {
			t.Errorf("%s wrote %v", label, files)
		}
	}

	h = h.restart()
	h.menu("trial.sok (in " + filepath.Base(filepath.Dir(path)) + ")")
	h.settle()
	h.sees("3 levels")
}

func TestUnsavedWorkOutlivesTheWindow(t *testing.T) {
	h := newHarness(t)
	path := h.openPack(threeLevels)
	h.press(fyne.KeyDelete)
	h.tap("Edit")
	h.press(fyne.Key7, fyne.KeySpace, fyne.Key6, fyne.KeyRight, fyne.KeySpace)
	h.settle()

	// A copy taken now is what a crash would leave.
	crashed := t.TempDir()
	if err := os.CopyFS(crashed, os.DirFS(h.home)); err != nil {
		t.Fatal(err)
	}
	h = openHarness(t, crashed)
	h.settle()
	show[*editView](h.shell)
	h.sees("1 cell is erased")
	h.sees("1 locked cell")
	h.menu("New pack")
	h.tap("Save")
	h.settle()
	if got := packTitles(t, path); got != "Short/Short, turned" {
		t.Errorf("saved %s", got)
	}
}

func TestDroppedFilesAndBadLevels(t *testing.T) {
	h := newHarness(t)
	path := h.openPack(threeLevels)
	h.dropped(path)
	h.dropped(path)
	h.settle()
	h.tap("Add to the pack")
	h.settle()
	h.sees("9 levels")

	if err := os.WriteFile(path, []byte(threeLevels+"\n#####\n#@X.#\n#####"), 0o644); err != nil {
		t.Fatal(err)
	}
	h.dropped(path)
	h.settle()
	h.tap("Open")
	h.tap("Discard them")
	if problem := h.settleProblem(); !strings.Contains(problem, "line 23") {
		t.Errorf("the error is %q", problem)
	}
	if h.menu("Save the pack"); h.asked.Title != "Save the pack" {
		t.Error("a file that was not read whole was saved over without asking")
	}
}

func TestSavingAsksForANameWhereItCouldNotKeepTheFileAsItIs(t *testing.T) {
	h := newHarness(t)
	const rows = `"rows": ["#####", "#@$.#", "#####"]`
	for name, text := range map[string]string{"theirs.jsonl": `{` + rows + `, "stars": 4}`, "list.json": `[{` + rows + `}]`} {
		path := h.willSave(name)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		h.menu("Open a pack…")
		h.settle()
		h.sees("Save will ask for a name")
		h.menu("Save the pack")
		h.settle()
		if h.fileHolds(path, text); h.asked.Purpose != SaveFile {
			t.Errorf("%s was saved without asking", name)
		}
	}
}

func TestAPackOfTwentyByKeyboard(t *testing.T) {
	h := newHarness(t)
	generator := viewOf[*generateView](h.shell)
	h.set("How many", "20")
	h.set("Seed", "7")
	h.focus(generator.form.seed.Number)
	h.menu("Generate levels")
	h.settle()
	h.press(fyne.KeyRight, fyne.KeyK)
	h.sees("Kept 1 level;")
	h.Window.Canvas().Unfocus() // as a click on a button does
	h.press(fyne.KeyRight)
	h.sees("Seed 7, board 2")
	h.menu("Keep all that are shown")

	h.menu("Pack")
	h.set("Pack title", "Twenty")
	h.menu("Order by difficulty")
	h.settle()
	h.menu("Number the unnamed levels")
	h.press(fyne.KeyReturn)
	h.sees("1 of 20 in Twenty")
	h.menu("Solve from here")
	player := viewOf[*playView](h.shell)
	h.until("the solution plays", player.scrubber.Playing)
	h.press(fyne.KeyEnd)
	h.sees("Solved in")

	saved, err := level.ReadFile(h.exported("Save the pack", "twenty.slc").Name())
	if err != nil || saved.Title != "Twenty" || len(saved.Levels) != 20 {
		t.Fatalf("saved %+v, %v", saved, err)
	}
	last := 0
	for i, l := range saved.Levels {
		effort := sokoban.Solve(t.Context(), l.Board, sokoban.Budget{}).Nodes
		if _, solved := l.Solution(); !solved || l.Title != strconv.Itoa(i+1) || effort < last {
			t.Errorf("level %d is %q, with effort %d after %d; it has a solution: %v", i+1, l.Title, effort, last, solved)
		}
		last = effort
	}
}

func TestPastedBoardsJoinThePackWhicheverFieldHasTheKeyboard(t *testing.T) {
	h := newHarness(t)
	v := show[*packView](h.shell)
	for i, field := range []fyne.Focusable{v.author, v.notes, v.detail.author} {
		h.focus(field)
		h.paste("Paste levels or a solution", "#####\n#@$.#\n#####\n")
		if p := v.project; len(p.Entries) != i+1 || p.Author+p.Comment+v.detail.author.Text != "" {
			t.Fatalf("field %d: %d levels, by %q, with the notes %q", i, len(p.Entries), p.Author, p.Comment)
		}
	}
	h.focus(v.author)
	if h.paste("Paste levels or a solution", "Ann #1"); v.project.Author != "Ann #1" {
		t.Errorf("the author is %q", v.project.Author)
	}
	h.focus(v.gallery)
	h.menu("Remove the level")
	h.menu("Undo")
	h.lacks("Undo brings it back")
}

func TestAPackKeepsItsTitleWhenSaved(t *testing.T) {
	h := newHarness(t)
	h.openPack(threeLevels)
	h.set("Pack title", "Night shift")
	for _, name := range []string{"a.xsb", "b.sok", "c.slc", "d.jsonl", "e.txt"} {
		path := h.exported("Save the pack as…", name).Name()
		saved, err := level.ReadFile(path)
		if heading := viewOf[*packView](h.shell).heading.Text; err != nil || saved.Title != "Night shift" || heading != "Night shift" || h.Window.Title() != "Night shift – Unmask" {
			t.Fatalf("%s (%v): the heading is %q, the window %q", name, err, heading, h.Window.Title())
		}
		h.sees("in " + name)
	}
}

func TestLevelsAreNeverSavedUnderAnotherFormatsEnding(t *testing.T) {
	h := newHarness(t)
	generated(h, "1")
	h.menu("Keep this level")
	for _, item := range []string{"Save the gallery…", "Save the pack as…", "XSB…", "JSON lines…"} {
		for _, name := range []string{"pack.json", "pack.XML", "pack.tmx", "pack.db"} {
			path := h.willSave(name)
			h.menu(item)
			problem := h.settleProblem()
			if written, _ := os.ReadDir(filepath.Dir(path)); problem == "" || len(written) > 0 {
				t.Errorf("%s as %s wrote %v, and said %q", item, name, written, problem)
			}
			h.press(fyne.KeyEscape)
		}
	}
}
