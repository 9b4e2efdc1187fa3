package generate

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

	compareview "unmask/app/internal/view/compare"
	mazeview "unmask/app/internal/view/maze"
	packview "unmask/app/internal/view/pack"
	trainview "unmask/app/internal/view/train"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/metrics"
)

var views = []window.Entry{
	windowtest.View("Generate", New),
	windowtest.View("Pack", packview.New),
	windowtest.View("Train", trainview.New),
	windowtest.View("Compare", compareview.New),
	windowtest.View("Maze", mazeview.New),
}

// open shows the tab for levels like Boxoban's. It does without the first boards, for which most tests have no use.
func open(t testing.TB) *windowtest.Harness {
	h := windowtest.Open(t, views...)
	v := window.Find[*View](h.Shell)
	h.Tap("Like Boxoban's")
	v.job.Drop()
	v.update()
	return h
}

func generated(h *windowtest.Harness, count string) *View {
	h.T.Helper()
	h.Generate(count)
	return window.Find[*View](h.Shell)
}

func TestGenerateSortSaveAndRestore(t *testing.T) {
	h := open(t)
	h.Set("Temperature", 0.85)
	v := generated(h, "4")
	h.Sees("4 levels from seed 7")
	h.Screenshot("generate")

	v.sort.SetSelected("Most pushes")
	path := h.WillSave("levels.sok")
	h.Tap("Save…")
	h.Settle()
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
	h = open(t)
	v, want := window.Find[*View](h.Shell), pack.Levels[2]
	v.Restore(*want.Origin)
	h.Until("a board arrives", func() bool { return v.detail.entry != nil })
	if got := v.detail.entry.Board; !got.Equal(want.Board) || v.form.temperature.Value() != 0.85 {
		t.Errorf("restored, at temperature %v:\n%s\nwant:\n%s", v.form.temperature.Value(), got, want.Board)
	}
}

func TestGenerateOpensOnBoardsAndRemembersItsSettings(t *testing.T) {
	h := open(t)
	h.Set("Ordering", "raster")
	generated(h, "2")
	h = h.Restart()
	v := window.Find[*View](h.Shell)
	h.Settle()
	if v.grid.Len() != 2 || v.made.Ordering != "raster" || v.detail.entry == nil {
		t.Errorf("opened on %d boards in %s order", v.grid.Len(), v.made.Ordering)
	}
}

func TestGenerateReplaysTheUnmaskingAndTheSolution(t *testing.T) {
	h := open(t)
	v := generated(h, "2")
	h.Press(fyne.KeyRight)
	h.Sees("Level 7-1")
	board := func() sokoban.Board { return v.detail.board.Picture().(canvas.Scene).Board }
	finished := board()

	h.Tap("Unmasking")
	if masked := board().Count().Masked; masked != 64 {
		t.Errorf("the film starts with %d hidden cells", masked)
	}
	h.Until("a cell is revealed", func() bool { return board().Count().Masked < 64 })
	h.Set("Confidence", true)
	v.detail.scrubber.Seek(1 << 20)
	if scene := v.detail.board.Picture().(canvas.Scene); !scene.Board.Equal(finished) || slices.Min(scene.Confidence) >= 1 {
		t.Errorf("the film ends on\n%s\nwith confidence %v", scene.Board, scene.Confidence)
	}
	h.Tap("Solution")
	if v.detail.scrubber.Seek(1 << 20); !board().Solved() || finished.Solved() {
		t.Errorf("the solution ends on\n%s", board())
	}

	h.Menu("Copy the board")
	if copied, err := sokoban.Parse(h.App.Clipboard().Content()); err != nil || !copied.Equal(finished) {
		t.Errorf("copied %q", h.App.Clipboard().Content())
	}
	if film, err := gif.DecodeAll(h.Exported("Solution as GIF…", "a.gif")); err != nil || len(film.Image) != v.detail.entry.Result.Moves+1 {
		t.Errorf("the GIF is not a frame for each move: %v", err)
	}
	for _, item := range []string{"Board as PNG…", "Contact sheet…", "Wall count chart…", "JSD chart…"} {
		if _, err := png.DecodeConfig(h.Exported(item, "a.png")); err != nil {
			t.Errorf("%s: %v", item, err)
		}
	}
}

func TestGenerateMarksWhatThePackHolds(t *testing.T) {
	h := open(t)
	v := generated(h, "2")
	h.Press(fyne.KeyK)
	if v.card(0).Badge != "kept" || v.card(1).Badge == "kept" {
		t.Errorf("the badges are %q and %q", v.card(0).Badge, v.card(1).Badge)
	}
	h.Menu("Pack")
	h.Menu("Remove the level")
	h.Menu("Generate")
	if v.card(0).Badge == "kept" {
		t.Error("a level that left the pack is still marked")
	}
	h.Tap("Keep")
}

func TestGenerateShowsRawFailures(t *testing.T) {
	h := open(t)
	h.Set("Temperature", 2.0)
	h.Set("Sample size", "4")
	h.Set("Seed", "7")
	h.Tap("Advanced")
	h.Set("Sampler", "plain")
	h.Set("Steps", "2")
	h.Set("Raw output", true)
	h.Settle()
	v := window.Find[*View](h.Shell)
	v.filter.SetSelected("Failures")
	h.Sees("malformed")
	h.Sees("Not a level")
}

func TestGenerateKeepsToARangeOrSaysWhyNot(t *testing.T) {
	h := open(t)
	v := window.Find[*View](h.Shell)
	h.Tap("Advanced")
	h.Set("Min pushes", "14")
	generated(h, "2")
	for _, e := range v.boards.Shown() {
		if e.Result.Pushes < 14 {
			t.Errorf("a level has %d pushes", e.Result.Pushes)
		}
	}
	h.Set("Attempts", "2")
	h.Set("Min pushes", "900")
	generated(h, "2")
	h.Sees("None of 2 attempts")
	h.Sees("Only 0 of 2 levels")
	h.Set("Min pushes", "lots")
	h.Tap("Generate")
	if got := h.SettleProblem(); !strings.Contains(got, "Min pushes must be a whole number") {
		t.Errorf("shows %q", got)
	}
}

func TestGenerateStopAndViewsInQuickSuccessionWhileTraining(t *testing.T) {
	h := open(t)
	h.TinyTraining("100000")
	h.Tap("Start training")
	v := window.Show[*View](h.Shell)
	h.Set("Sample size", "50,000")
	for range 3 {
		h.Tap("Generate")
		h.Tap("Generate")
		h.Menu("Stop the newest job")
	}
	h.Tap("Generate")
	h.Until("a board arrives", func() bool { return v.grid.Len() > 0 })
	for _, e := range slices.Backward(views) {
		h.Menu(e.Name)
	}
	h.Tap("Stop")
	h.Until("it stops", func() bool { return !v.job.Running() })
	for i, e := range v.boards.Shown() {
		if e.Index != i || e.Origin.Seed != v.made.Seed {
			t.Fatalf("board %d is number %d of seed %d: runs are mixed", i, e.Index, e.Origin.Seed)
		}
	}
	if h.Problem() != "" || v.grid.Len() != v.boards.Boards || !v.stop.Disabled() {
		t.Errorf("%d cards for %d boards, and the error %q", v.grid.Len(), v.boards.Boards, h.Problem())
	}
	h.Menu("Train")
	h.Menu("Stop training") // which stopping Generate has left running
}

func TestGenerateNamesAModelThatCannotBeOpened(t *testing.T) {
	h := open(t)
	path := h.WillSave("notes.safetensors")
	if err := os.WriteFile(path, []byte("not a model"), 0o666); err != nil {
		t.Fatal(err)
	}
	h.Dropped(path)
	if got := h.SettleProblem(); !strings.Contains(got, "notes.safetensors") {
		t.Errorf("shows %q", got)
	}
	h.Set("Model", boxoban.DefaultModel)
	generated(h, "1")
}

// BenchmarkGenerateView times a press of Generate, with everything but the painting.
func BenchmarkGenerateView(b *testing.B) {
	b.Run("to order", func(b *testing.B) {
		h, _ := openOrders(b)
		benchmarkPresses(b, h)
	})
	b.Run("like Boxoban", func(b *testing.B) { benchmarkPresses(b, open(b)) })
}

func benchmarkPresses(b *testing.B, h *windowtest.Harness) {
	h.Settle()
	v := window.Find[*View](h.Shell)
	var first time.Duration
	for seed := 0; b.Loop(); seed++ {
		h.Set("Seed", strconv.Itoa(seed))
		pressed := time.Now()
		h.Tap("Generate")
		h.Until("a board arrives", func() bool { return v.grid.Len() > 0 })
		first += time.Since(pressed)
		h.Settle()
	}
	b.ReportMetric(first.Seconds()/float64(b.N), "s-to-first")
	b.ReportMetric(float64(b.N*v.boards.Boards)/b.Elapsed().Seconds(), "levels/s")
}

func TestRawOutputNamesItsSamplerAndTheTintHasAScale(t *testing.T) {
	h := open(t)
	v := generated(h, "1")
	h.Sees("1 solvable level")
	h.Lacks("0% sure\n")
	h.Set("Confidence", true)
	h.Sees("100% sure\n0% sure")
	h.Set("Sampler", "plain")
	h.Set("Raw output", true)
	h.Settle()
	h.Set("Sampler", "refined") // the boards in sight are still the plain one's
	h.Sees("the plain sampler drew it")
	if series := v.walls.Shown.Series; !strings.HasPrefix(series[0].Name, "Boxoban") || !strings.Contains(series[1].Name, "plain") {
		t.Errorf("the chart has %q and %q", series[0].Name, series[1].Name)
	}
}

func TestAModelIsSetBesideTheLevelsThatItLearnedFrom(t *testing.T) {
	h := open(t)
	h.TinyTraining("2")
	h.Tap("Start training")
	h.Settle()
	v := window.Show[*View](h.Shell)
	v.form.bound.Raw = true
	v.form.Show()
	h.Set("Sample size", "2")
	h.Menu("Train")
	h.Menu("Use this checkpoint")
	h.Settle()
	if walls := v.walls.Shown.Series[0]; !strings.HasPrefix(walls.Name, "training levels") || walls.Points[len(walls.Points)-1].X > 7*6+1 {
		t.Errorf("the yardstick is %+v", walls)
	}

	if err := os.Remove(windowtest.TinyCorpus.Path()); err != nil {
		t.Fatal(err)
	}
	v.learned = learned{}
	h.Tap("Generate")
	h.Settle()
	if c := v.jsd.Shown; len(v.walls.Shown.Series[0].Points) > 0 || !strings.Contains(c.Empty, "not found") {
		t.Errorf("with the levels gone, the chart has %q and says %q", c.Series[0].Name, c.Empty)
	}
}

func TestJSDStandsBesideItsFloor(t *testing.T) {
	h := open(t)
	v := generated(h, "5")
	e := metrics.NewEvaluation(metrics.Options{NoRepair: true})
	for _, entry := range v.boards.All() {
		if _, err := e.Add(t.Context(), metrics.Subject{Board: entry.Board}); err != nil {
			t.Fatal(err)
		}
	}
	floor, made := v.jsd.Shown.Series[0].Points, v.jsd.Shown.Series[1].Points
	if len(made) != 4 || made[3].X != 5 || made[3].Y.Value != float64(e.Report().Curve[0].JSD) || floor[2].Y.Value != metrics.Boxoban().Floor(4) {
		t.Errorf("the chart has %v beside %v, and eval %v", made, floor, e.Report().Curve)
	}
}

func TestAnEndingTypedBeforeTheOfferedOneWins(t *testing.T) {
	h := open(t)
	typed := h.WillSave("walls.svg.png")
	h.Menu("Wall count chart…")
	h.Settle()
	h.FileHolds(strings.TrimSuffix(typed, ".png"), "<svg")
}
