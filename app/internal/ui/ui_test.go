package ui

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"unmask/canvas"
)

func open(t testing.TB, content fyne.CanvasObject) {
	test.NewApp().Settings().SetTheme(Theme(Light))
	w := test.NewTempWindow(t, content)
	w.SetPadded(false)
	w.Resize(fyne.NewSize(520, 400))
}

func TestGalleryAsksOnlyForWhatIsInSight(t *testing.T) {
	asked := 0
	g := NewGallery(120, func(i int) Item {
		asked++
		return Item{Picture: canvas.Swatch{}, Caption: strconv.Itoa(i)}
	})
	open(t, g)
	for n := 0; n <= 50_000; n += 500 {
		g.Grow(n)
	}
	if asked != 12 { // four columns, three rows
		t.Errorf("asked for %d items", asked)
	}
	opened := -1
	g.OnOpened = func(i int) { opened = i }
	for _, key := range []fyne.KeyName{fyne.KeyEnd, fyne.KeyUp, fyne.KeyLeft, fyne.KeyReturn} {
		g.TypedKey(&fyne.KeyEvent{Name: key})
	}
	c := g.cards[49_994%len(g.cards)]
	if opened != 49_994 || !c.Visible() || c.caption.Text != "49994" || len(g.sheet.Objects) > 16 {
		t.Fatalf("opened %d, with %d cards", opened, len(g.sheet.Objects))
	}
	if top := c.Position().Y - g.scroll.Offset.Y; top < 0 || top+c.Size().Height > 400 {
		t.Errorf("the selected card is out of sight, at %v", top)
	}

	g.Reload(3, 7)
	if shown := slices.DeleteFunc(g.cards, func(c *card) bool { return c.Hidden }); len(shown) != 3 || g.Selected() != -1 {
		t.Errorf("after shrinking: %d cards, selected %d", len(shown), g.Selected())
	}
}

func BenchmarkGalleryScroll(b *testing.B) {
	g := NewGallery(120, func(i int) Item { return Item{Picture: canvas.Swatch{}, Caption: strconv.Itoa(i)} })
	open(b, g)
	g.Grow(50_000)
	for i := 0; b.Loop(); i += 4 {
		g.ScrollTo(i % 50_000)
	}
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{" 12 ": 12, "50,000": 50_000, "50 000": 50_000, "0,5": 0.5, "0,999": 0.999, "3e-3": 0.003} {
		var got float64
		if err := Read(NewNumber(text, 0, 1e6), &got); got != want || err != nil {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "many", "0", "5001", "1.5", "NaN"} {
		n := NewNumber(text, 1, 5000)
		Row("Levels", "", n)
		if err := Read(n, new(int)); err == nil || err.Error() != "Levels must be a whole number from 1 to 5,000" {
			t.Errorf("%q gave %v", text, err)
		}
	}
	got := 5
	if err := Read(NewNumber("", 1, 9).Optional("any"), &got); got != 0 || err != nil {
		t.Errorf("an empty optional number is %d, %v", got, err)
	}
}

func TestScrubberPlaysToTheEndAndStopsItsClock(t *testing.T) {
	var tick func()
	var seen []int
	s := NewScrubber(func(_ time.Duration, f func()) func() {
		tick = f
		return func() { tick = nil }
	}, func(i int) { seen = append(seen, i) })
	open(t, s)
	s.Load(3, 3, time.Second)
	for s.Play(); tick != nil && len(seen) < 9; {
		tick()
	}
	if len(seen) != 4 || seen[0] != 0 || seen[3] != 3 || s.Playing() {
		t.Errorf("saw %v, playing %v", seen, s.Playing())
	}
}

func TestScrollFollowsTheKeyboard(t *testing.T) {
	last := NewNumber("", 0, 1)
	scroll := Scroll(Section("Long", Tall(900, NewText("")), Row("Last", "", last)))
	open(t, scroll)
	canvasOf(last).Focus(last)
	scroll.MinSize()
	if y := fyne.CurrentApp().Driver().AbsolutePositionForObject(last).Y; y < 0 || y+last.Size().Height > 400 {
		t.Errorf("the field with the keyboard is at %v", y)
	}
}

func TestTheWheelScrollsOverAnEntryAndTakesATipAway(t *testing.T) {
	entry := NewNumber("", 0, 1)
	root := NewRoot(container.NewStack(Scroll(Section("Long", Row("First", "", entry), Tall(900, NewText(""))))))
	open(t, root)
	driver := fyne.CurrentApp().Driver()
	if tip(entry, "A tip"); !root.bubble.Visible() {
		t.Fatal("no tip shows")
	}
	before := driver.AbsolutePositionForObject(entry)
	test.Scroll(driver.CanvasForObject(root), before.AddXY(9, 9), 0, -15)
	if after := driver.AbsolutePositionForObject(entry); after.Y != before.Y-15 || root.bubble.Visible() {
		t.Errorf("the entry went from %v to %v; the tip shows: %v", before, after, root.bubble.Visible())
	}
}

func TestColumnsShareWhatIsLeft(t *testing.T) {
	empty := func() fyne.CanvasObject { return Fill(Plain, 0) }
	row := Columns([]float32{0, 1, 1, 3}, Wide(50, empty()), Wide(200, empty()), empty(), empty())
	open(t, row)
	for i, want := range []float32{50, 200, 60, 180} {
		if got := row.Objects[i].Size().Width; got != want {
			t.Errorf("column %d is %v wide, want %v", i, got, want)
		}
	}
}

// The measure and the threshold are those of WCAG 2, level AA.
func TestEveryToneIsReadable(t *testing.T) {
	luminance := func(c color.Color) (sum float64) {
		r, g, b, _ := c.RGBA()
		for i, v := range []uint32{r, g, b} {
			sum += []float64{0.2126, 0.7152, 0.0722}[i] * math.Pow((float64(v)/0xffff+0.055)/1.055, 2.4)
		}
		return sum + 0.05
	}
	for _, look := range []Look{Light, Dark} {
		for _, tone := range []Tone{Plain, Muted, Accent, Good, Warn, Bad} {
			for _, ground := range []fyne.ThemeColorName{fyne.ThemeColorName(Surface), theme.ColorNameBackground} {
				a, b := luminance(Theme(look).Color(fyne.ThemeColorName(tone), 0)), luminance(Theme(look).Color(ground, 0))
				if contrast := max(a, b) / min(a, b); contrast < 4.5 {
					t.Errorf("%s: %s on %s has a contrast of %.1f", look, tone, ground, contrast)
				}
			}
		}
	}
}

func TestCutTextShowsItsWholeAsATip(t *testing.T) {
	text := NewText("A title that is far too long for its place")
	root := NewRoot(container.NewStack(container.NewVBox(container.NewHBox(Wide(90, text)))))
	open(t, root)
	c := fyne.CurrentApp().Driver().CanvasForObject(root)
	if test.MoveMouse(c, fyne.NewPos(20, 8)); !root.bubble.Visible() || root.note.Text() != text.Text {
		t.Errorf("the tip is %q", root.note.Text())
	}
	test.MoveMouse(c, fyne.NewPos(300, 300))
	text.SetText("Short")
	if test.MoveMouse(c, fyne.NewPos(20, 8)); root.bubble.Visible() {
		t.Error("a text that fits has a tip")
	}
}

func TestContentCannotStretchTheWindowPastASmallScreen(t *testing.T) {
	root := NewRoot(container.NewStack(Tall(2000, NewText(""))))
	if open(t, root); root.MinSize().Height > Smallest.Height {
		t.Errorf("it asks for %v", root.MinSize())
	}
}

func TestAFormReadsAndShowsItsVariables(t *testing.T) {
	test.NewApp()
	var f Form
	count, most, name, colour, loud := 6, 0, "a", "", false
	changes := 0
	changed := func() { changes++ }
	counted := f.Int(&count, 1, 9).Named("Count")
	limit := f.Int(&most, 1, 9).Optional("any")
	named := f.Text(&name, "")
	named.OnChanged = func(string) { changed() }
	list := List(&f, &colour, []string{"", "red"}, changed)
	f.Check("Loud", "", &loud, changed)
	if counted.Text != "6" || limit.Text != "" || named.Text != "a" || list.Selected != "any" {
		t.Errorf("it starts with %q, %q, %q and %q", counted.Text, limit.Text, named.Text, list.Selected)
	}
	count, most, name, colour, loud = 2, 3, "b", "red", true
	f.Show()
	count, most, name, colour, loud = 0, 0, "", "", false
	if err := f.Read(); err != nil || count != 2 || most != 3 || name != "b" || colour != "red" || !loud || changes != 0 {
		t.Errorf("read %v, %v, %q, %q, %v (%v) after %d changes", count, most, name, colour, loud, err, changes)
	}
	counted.SetText("10")
	if err := f.Read(); err == nil || err.Error() != "Count must be a whole number from 1 to 9" {
		t.Errorf("the error is %v", err)
	}
	counted.Disable()
	if err := f.Read(); err != nil {
		t.Errorf("a disabled field gave %v", err)
	}
}
