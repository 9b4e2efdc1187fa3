package generate

import (
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/level"
)

// openOrders is open on the form for levels to order, with Advanced unfolded.
func openOrders(t testing.TB) (*windowtest.Harness, *View) {
	h := windowtest.Open(t, views...)
	v := window.Find[*View](h.Shell)
	v.job.Drop()
	h.Tap("Advanced")
	return h, v
}

func TestAFirstStartOpensOnLevelsToOrder(t *testing.T) {
	h := windowtest.Open(t, views...)
	v := window.Find[*View](h.Shell)
	h.Until("two levels arrive", func() bool { return v.grid.Len() > 1 })
	if !v.stop.Disabled() {
		h.Tap("Stop")
	}
	h.Settle()
	want := firstSettings.request().Depth
	for i, e := range v.boards.Shown() {
		card := v.card(i)
		rating := difficulty.Rate(t.Context(), e.Board)
		if e.Miss == nil && (e.Depth < want.Min || e.Depth > want.Max || card.Badge != "depth "+strconv.Itoa(rating.Depth)) || card.Caption != rating.Word() {
			t.Errorf("the card says %q and %q of depth %d:\n%s", card.Caption, card.Badge, e.Depth, e.Board)
		}
	}
	if n := v.grid.Len(); n < 2 || v.likeness.N != n {
		t.Errorf("Stop left %d levels, and the charts have %v", n, v.likeness.N)
	}
	h.Control("Ordering")
	h.Control("Sample size")
	h.Screenshot("generate-order")
}

func TestAnOrderIsFilmedSavedKeptAndMadeAgain(t *testing.T) {
	h, v := openOrders(t)
	h.Set("Size", "7")
	h.Set("Boxes", 3.0)
	h.Set("Depth", 0.2)
	generated(h, "3")
	h.Press(fyne.KeyRight)
	made := v.detail.entry
	board := func() sokoban.Board { return v.detail.board.Picture().(canvas.Scene).Board }
	if v.detail.scrubber.Seek(0); board().Count().Masked == 0 {
		t.Errorf("the film starts on\n%s", board())
	}
	h.Sees("Unmasking: ")
	if v.detail.scrubber.Seek(1 << 20); !board().Equal(made.Board) {
		t.Errorf("the film ends on\n%s", board())
	}
	h.Set("Confidence", true)
	if tint := v.detail.board.Picture().(canvas.Scene).Confidence; len(tint) == 0 || slices.Min(tint) >= 1 {
		t.Errorf("the tint is %v", tint)
	}
	if film, err := gif.DecodeAll(h.Exported("Unmasking as GIF…", "a.gif")); err != nil || len(film.Image) != len(made.Film) {
		t.Errorf("the GIF is not the film: %v", err)
	}
	for _, item := range []string{"Contact sheet…", "Wall count chart…"} {
		if _, err := png.DecodeConfig(h.Exported(item, "a.png")); err != nil {
			t.Errorf("%s: %v", item, err)
		}
	}
	h.Tap("Keep")
	if kept := window.Find[view.Pack](h.Shell).Project().Entries[0]; !kept.Board.Equal(made.Board) || v.card(1).Badge != "kept" {
		t.Errorf("kept\n%s", kept.Board)
	}
	pack, err := level.Read(h.Exported("Save the gallery…", "levels.sok"))
	if err != nil || len(pack.Levels) != 3 {
		t.Fatalf("saved %v, %v", pack, err)
	}

	// A window that never saw the level, and shows the other kind, makes it again.
	h = open(t)
	v, want := window.Find[*View](h.Shell), pack.Levels[1]
	v.Restore(*want.Origin)
	h.Until("a level arrives", func() bool { return v.detail.entry != nil })
	if got := v.detail.entry.Board; !got.Equal(want.Board) || !got.Equal(made.Board) {
		t.Errorf("restored:\n%s\nwant:\n%s", got, want.Board)
	}
	if s, err := v.form.read(); err != nil || s.Width != 7 || s.Boxes != 3 || s.request().Depth != design.DepthAt(7, 8, 3, 0.2) || s.Seed != 7 {
		t.Errorf("the form reads %+v, %v", s, err)
	}
}

func TestAnOrderOutOfReachShowsTheBestAndWhatToRelax(t *testing.T) {
	h, v := openOrders(t)
	h.Set("Boxes", 2.0)
	h.Set("Exact depth", "90")
	h.Set("Budget", "200")
	h.Set("Drafter", "random")
	generated(h, "500")
	h.Sees("try less depth")
	if v.grid.Len() != 2 || v.card(0).Badge != "short" {
		t.Fatalf("%d cards", v.grid.Len())
	}
	h.Sees("Only 0 of 500")

	h.Set("Depth", 0.0) // which takes over from the exact depth
	generated(h, "1")
	h.Lacks("try less depth")

	for field, want := range map[string]string{"Size": "The width must be", "Exact depth": "such as 18", "On goals": "On goals must be"} {
		entry := h.Control(field).(interface{ SetText(string) })
		entry.SetText("x")
		h.Tap("Generate")
		if got := h.SettleProblem(); !strings.Contains(got, want) || v.grid.Len() != 1 {
			t.Errorf("a bad %s leaves %d cards, and says %q", field, v.grid.Len(), got)
		}
		entry.SetText("7")
	}
}

func TestEachKindKeepsItsSettingsAndItsBatch(t *testing.T) {
	home := t.TempDir()
	released := `{"version": 1, "generate": {"sampler": "plain", "order": "raster", "temperature": 0.8, "attempts": 200, "count": 2}, "generate_order": {"width": 99}}`
	if err := os.WriteFile(filepath.Join(home, "settings.json"), []byte(released), 0o666); err != nil {
		t.Fatal(err)
	}
	h := windowtest.OpenIn(t, home, views...)
	v := window.Find[*View](h.Shell)
	h.Set("Boxes", 2.0)
	h.Set("Depth", 0.1)
	ordered := generated(h, "3").boards
	h.Tap("Like Boxoban's")
	h.Settle()
	if r := v.made; r.Ordering != "raster" || *r.Temperature != 0.8 || v.grid.Len() != 2 || v.walls.Shown.Title != "Wall count" {
		t.Errorf("%d boards from %+v", v.grid.Len(), r)
	}
	if h.Tap("To order"); v.boards != ordered || v.grid.Len() != 3 || v.job.Running() {
		t.Errorf("came back to %d levels", v.grid.Len())
	}
	h = h.Restart()
	h.Settle()
	if v = window.Find[*View](h.Shell); v.grid.Len() != 3 || v.detail.entry.Board.Count().Boxes != 2 {
		t.Errorf("opened on %d levels of %+v", v.grid.Len(), v.made)
	}
}

func TestStyleAndOrderingReachTheGenerator(t *testing.T) {
	h, v := openOrders(t)
	h.Set("Boxes", 2.0)
	h.Set("Depth", 0.2)
	h.Set("Symmetry", "half-turn")
	h.Set("Ordering", "raster")
	generated(h, "1")
	e := v.detail.entry
	b := e.Board.Compact()
	if !slices.EqualFunc(b.Tiles, b.Transform(sokoban.RotateHalf).Tiles, func(x, y sokoban.Tile) bool { return x.Ground() == y.Ground() }) {
		t.Errorf("a half turn changes\n%s", b)
	}
	if r, _ := request.Of(e.Origin); r.Ordering != "raster" {
		t.Errorf("its origin is %s", e.Origin.Settings)
	}
	if len(v.walls.Shown.Series[0].Points) == 0 || len(v.jsd.Shown.Series[0].Points) == 0 || len(v.jsd.Shown.Series[1].Points) != 1 {
		t.Errorf("the charts have %+v and %+v", v.walls.Shown.Series, v.jsd.Shown.Series)
	}
	h.Tap("Train your own…")
	h.Settle()
	if preset := h.Control("Preset").(*widget.Select).Selected; preset != design.DefaultModel {
		t.Errorf("Train is set to %s", preset)
	}
}

func TestMoreLikeThePackLearnsItOnce(t *testing.T) {
	h, v := openOrders(t)
	h.Set("Sample size", "2")
	h.Tap("More like my pack")
	if got := h.SettleProblem(); !strings.Contains(got, "at least 10 levels") {
		t.Errorf("with no pack: %q", got)
	}
	var pack strings.Builder
	for extra := range 10 {
		room := sokoban.MustParse("######\n#@$ .#\n#    #\n#    #\n#    #\n######")
		room.Tiles[13+extra+extra/4*2] = sokoban.Wall
		pack.WriteString(room.String() + "\n\n")
	}
	h.OpenPack(pack.String())
	h.Tap("More like this pack")
	h.Settle()
	h.Sees("follow your pack of 10 levels")
	if b := v.detail.entry.Board; v.grid.Len() != 2 || b.Count().Boxes != 1 || b.Width > 6 {
		t.Errorf("the first of %d is\n%s", v.grid.Len(), b)
	}
	h.Set("Sample size", "1")
	h.Tap("Generate")
	h.Until("the level is made", func() bool {
		h.Lacks("learning your pack")
		return !v.job.Running()
	})
	h.Settle()
	h.Tap("Choose them myself")
	if b := generated(h, "1").detail.entry.Board; b.Count().Boxes != firstSettings.Boxes {
		t.Errorf("without the pack came\n%s", b)
	}
}

func TestTheOpenPackFineTunesTheDrafter(t *testing.T) {
	h, v := openOrders(t)
	h.Set("Depth", 0.1)
	h.Set("Sample size", "1")
	h.Menu("Train")
	h.Tap("Advanced")
	h.Set("Preset", design.DefaultModel)
	h.Tap("Start training")
	if got := h.SettleProblem(); !strings.Contains(got, "levels to learn from") {
		t.Errorf("with no pack: %q", got)
	}
	h.Press(fyne.KeyEscape)
	h.OpenPack(windowtest.ThreeLevels)
	h.Menu("Train")
	h.Settle()
	h.Sees("3 levels, as the pack stands")
	for field, value := range map[string]string{"Length": "2", "Batch size": "4", "Samples": "1", "Name": "mine"} {
		h.Set(field, value)
	}
	h.Tap("Start training")
	h.Settle()
	h.Menu("Use this checkpoint")
	h.Settle()
	h.Sees("Drawn by mine")
	if o := v.detail.entry.Origin; !strings.Contains(o.Model, "mine") || len(corpus.List()) > 0 {
		t.Errorf("the level's origin is %+v, and the corpora are %q", o, corpus.List())
	}
}
