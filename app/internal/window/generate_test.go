package window

import (
	"image/gif"
	"image/png"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"unmask/canvas"
	"unmask/model/generate"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// generated presses Generate for a few boards of a fixed seed.
func generated(h *harness, count string) *generateView {
	h.t.Helper()
	v := show[*generateView](h.shell)
	h.set("How many", count)
	h.set("Seed", "7")
	h.tap("Generate")
	h.settle()
	return v
}

func TestGenerateSortSaveAndRestore(t *testing.T) {
	h := newHarness(t)
	h.set("Temperature", 0.85)
	v := generated(h, "4")
	h.sees("4 boards from seed 7")
	h.screenshot("generate")

	v.sort.SetSelected("Most pushes")
	path := h.willSave("levels.sok")
	h.tap("Save…")
	h.settle()
	pack, err := level.ReadFile(path)
	if err != nil || len(pack.Levels) != 4 {
		t.Fatalf("saved %v, %v", pack, err)
	}
	var pushes []int
	for _, l := range pack.Levels {
		moves, solved := l.Solution()
		if !solved {
			t.Errorf("%s has no solution that replays", l.Title)
		}
		pushes = append(pushes, -sokoban.CountPushes(moves))
	}
	if !slices.IsSorted(pushes) {
		t.Errorf("the file is not in the gallery's order: %v", pushes)
	}

	// A saved level draws itself again in a window that never saw it.
	h = newHarness(t)
	v, want := viewOf[*generateView](h.shell), pack.Levels[2]
	v.restore(*want.Origin)
	h.until("a board arrives", func() bool { return v.detail.entry != nil })
	if got := v.detail.entry.Board; !got.Equal(want.Board) || v.form.temperature.Value() != 0.85 {
		t.Errorf("restored, at temperature %v:\n%s\nwant:\n%s", v.form.temperature.Value(), got, want.Board)
	}
}

func TestGenerateOpensOnBoardsAndRemembersItsSettings(t *testing.T) {
	h := newHarness(t)
	h.set("Order", "raster")
	generated(h, "2")
	h = h.restart()
	v := viewOf[*generateView](h.shell)
	v.firstRun()
	h.settle()
	if v.grid.Len() != 2 || v.request.Order != "raster" || v.detail.entry == nil {
		t.Errorf("opened on %d boards in %s order", v.grid.Len(), v.request.Order)
	}
}

func TestGenerateReplaysTheUnmaskingAndTheSolution(t *testing.T) {
	h := newHarness(t)
	v := generated(h, "2")
	h.press(fyne.KeyRight)
	h.sees("Seed 7, board 1")
	board := func() sokoban.Board { return v.detail.board.Picture().(canvas.Scene).Board }
	finished := board()

	h.tap("Unmasking")
	if masked := board().Count().Masked; masked != 64 {
		t.Errorf("the film starts with %d hidden cells", masked)
	}
	h.until("a cell is revealed", func() bool { return board().Count().Masked < 64 })
	h.set("Confidence", true)
	v.detail.scrubber.Seek(1 << 20)
	if scene := v.detail.board.Picture().(canvas.Scene); !scene.Board.Equal(finished) || slices.Min(scene.Confidence) >= 1 {
		t.Errorf("the film ends on\n%s\nwith confidence %v", scene.Board, scene.Confidence)
	}
	h.tap("Solution")
	if v.detail.scrubber.Seek(1 << 20); !board().Solved() || finished.Solved() {
		t.Errorf("the solution ends on\n%s", board())
	}

	h.menu("Copy the board")
	if copied, err := sokoban.Parse(h.App.Clipboard().Content()); err != nil || !copied.Equal(finished) {
		t.Errorf("copied %q", h.App.Clipboard().Content())
	}
	if film, err := gif.DecodeAll(h.exported("Solution as GIF…", "a.gif")); err != nil || len(film.Image) != v.detail.entry.Result.Moves+1 {
		t.Errorf("the GIF is not a frame for each move: %v", err)
	}
	for _, item := range []string{"Board as PNG…", "Contact sheet…", "Wall count chart…"} {
		if _, err := png.DecodeConfig(h.exported(item, "a.png")); err != nil {
			t.Errorf("%s: %v", item, err)
		}
	}
}

func TestGenerateMarksWhatThePackHolds(t *testing.T) {
	h := newHarness(t)
	v := generated(h, "2")
	h.press(fyne.KeyK)
	if v.card(0).Badge != "kept" || v.card(1).Badge == "kept" {
		t.Errorf("the badges are %q and %q", v.card(0).Badge, v.card(1).Badge)
	}
	h.menu("Pack")
	h.menu("Remove the level")
	h.menu("Generate")
	if v.card(0).Badge == "kept" {
		t.Error("a level that left the pack is still marked")
	}
	h.tap("Keep")
}

func TestGenerateShowsRawFailures(t *testing.T) {
	h := newHarness(t)
	h.set("Temperature", 2.0)
	h.set("How many", "4")
	h.set("Seed", "7")
	h.tap("Advanced")
	h.set("Sampler", "plain")
	h.set("Steps", "2")
	h.set("Raw output", true)
	h.settle()
	v := viewOf[*generateView](h.shell)
	v.filter.SetSelected("Failures")
	h.sees("malformed")
	h.sees("Not a level")
}

func TestGenerateKeepsToARangeOrSaysWhyNot(t *testing.T) {
	h := newHarness(t)
	v := viewOf[*generateView](h.shell)
	h.set("Pushes", "14")
	generated(h, "2")
	for _, e := range v.boards.Shown() {
		if e.Result.Pushes < 14 {
			t.Errorf("a level has %d pushes", e.Result.Pushes)
		}
	}
	h.tap("Advanced")
	h.set("Attempts", "2")
	for pushes, want := range map[string]string{"900": "None of 2 attempts", "lots": "The least pushes must be a whole number"} {
		h.set("Pushes", pushes)
		h.tap("Generate")
		if got := h.settleProblem(); !strings.Contains(got, want) {
			t.Errorf("asking for %s pushes: %q", pushes, got)
		}
	}
}

func TestGenerateStopAndViewsInQuickSuccessionWhileTraining(t *testing.T) {
	h := newHarness(t)
	trainer := h.tinyTraining("100000")
	h.tap("Start training")
	v := show[*generateView](h.shell)
	h.set("How many", "50,000")
	for range 3 {
		h.tap("Generate")
		h.tap("Generate")
		h.menu("Stop the newest job")
	}
	h.tap("Generate")
	h.until("a board arrives", func() bool { return v.grid.Len() > 0 })
	for _, e := range slices.Backward(h.views) {
		h.menu(e.name)
	}
	h.tap("Stop")
	h.until("it stops", func() bool { return !v.job.running() })
	if !trainer.training.running() {
		t.Error("stopping Generate stopped the training")
	}
	for i, e := range v.boards.Shown() {
		if e.Index != i || e.Origin.Seed != v.request.Seed {
			t.Fatalf("board %d is number %d of seed %d: runs are mixed", i, e.Index, e.Origin.Seed)
		}
	}
	if h.problem() != "" || v.grid.Len() != v.boards.Boards || !v.stop.Disabled() {
		t.Errorf("%d cards for %d boards, and the error %q", v.grid.Len(), v.boards.Boards, h.problem())
	}
}

func TestGenerateNamesAModelThatCannotBeOpened(t *testing.T) {
	h := newHarness(t)
	path := h.willSave("notes.safetensors")
	if err := os.WriteFile(path, []byte("not a model"), 0o666); err != nil {
		t.Fatal(err)
	}
	h.dropped(path)
	if got := h.settleProblem(); !strings.Contains(got, "notes.safetensors") {
		t.Errorf("shows %q", got)
	}
	h.set("Model", generate.DefaultModel)
	generated(h, "1")
}

// BenchmarkGenerateView times a press of Generate, with everything but the painting.
func BenchmarkGenerateView(b *testing.B) {
	h := newHarness(b)
	h.settle()
	v := viewOf[*generateView](h.shell)
	var first time.Duration
	for seed := 0; b.Loop(); seed++ {
		h.set("Seed", strconv.Itoa(seed))
		pressed := time.Now()
		h.tap("Generate")
		h.until("a board arrives", func() bool { return v.grid.Len() > 0 })
		first += time.Since(pressed)
		h.settle()
	}
	b.ReportMetric(first.Seconds()/float64(b.N), "s-to-first")
	b.ReportMetric(float64(b.N*firstBoards)/b.Elapsed().Seconds(), "levels/s")
}

func TestRawOutputNamesItsSamplerAndTheTintHasAScale(t *testing.T) {
	h := newHarness(t)
	v := generated(h, "1")
	h.sees("1\nsolvable level\n")
	h.lacks("0% sure\n")
	h.set("Confidence", true)
	h.sees("100% sure\n0% sure")
	h.set("Sampler", "plain")
	h.set("Raw output", true)
	h.settle()
	h.set("Sampler", "refined") // the boards in sight are still the plain one's
	h.sees("Plain\nsampler")
	h.sees("the plain sampler drew it")
	if series := v.chart.chart.Series; !strings.HasPrefix(series[0].Name, "Boxoban") || !strings.Contains(series[1].Name, "plain sampler") {
		t.Errorf("the chart has %q and %q", series[0].Name, series[1].Name)
	}
}
