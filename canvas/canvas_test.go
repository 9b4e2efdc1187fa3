package canvas

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"unmask/model/sokoban"
)

var update = flag.Bool("update", false, "draw assets/icon.png again")

var room = sokoban.MustParse(`
  #####
###   #
#@$ . #
# *   #
#######`)

// difference is the mean distance between two images' channels, out of 255.
func difference(a, b *image.RGBA) float64 {
	sum := 0
	for i := range a.Pix {
		sum += max(int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
	}
	return float64(sum) / float64(len(a.Pix))
}

func grey(img *image.RGBA) *image.RGBA {
	shades, out := image.NewGray(img.Rect), image.NewRGBA(img.Rect)
	draw.Draw(shades, img.Rect, img, image.Point{}, draw.Src)
	draw.Draw(out, img.Rect, shades, image.Point{}, draw.Src)
	return out
}

type marked struct {
	Swatch
	marks []Mark
}

func (m marked) Draw(dst *image.RGBA, at image.Point, tile int, p *Palette) {
	m.Swatch.Draw(dst, at, tile, p)
	for _, mark := range m.marks {
		stamper{dst, at, 1, tile, p}.stamp(0, mark)
	}
}

func TestTilesAndMarksDifferWithoutColour(t *testing.T) {
	var swatches []marked
	for tile := range sokoban.Masked + 1 {
		swatches = append(swatches, marked{Swatch: Swatch{tile}})
	}
	for mark := range MarkCursor + 1 {
		swatches = append(swatches, marked{Swatch{sokoban.Floor}, []Mark{mark}})
	}
	for _, p := range []*Palette{Light, Dark} {
		for i, a := range swatches {
			for _, b := range swatches[:i] {
				if d := difference(grey(framed(a, 11, p)), grey(framed(b, 11, p))); d < 1 {
					t.Errorf("%v and %v differ by only %.1f at the gallery's size", a, b, d)
				}
			}
		}
	}
}

func TestFloorOutsideTheWallsIsLeftClear(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 70, 50))
	Scene{Board: room}.Draw(img, image.Point{}, 10, Light)
	if outside, inside := img.RGBAAt(5, 5).A, img.RGBAAt(35, 15).A; outside != 0 || inside != 255 {
		t.Errorf("opacity is %d outside and %d inside", outside, inside)
	}
}

func TestAnyBoardStaysInsideTheAreaItWasFittedTo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := sokoban.Board{Width: rapid.IntRange(1, 9).Draw(t, "width"), Height: rapid.IntRange(1, 9).Draw(t, "height")}
		for range b.Width * b.Height {
			b.Tiles = append(b.Tiles, sokoban.Tile(rapid.IntRange(0, 7).Draw(t, "tile")))
		}
		scene := Scene{Board: b, Grid: true, Confidence: []float32{-1, 2}}.With(MarkCursor, -1, 0, 999)
		area := image.Rect(5, 7, 5+rapid.IntRange(9, 50).Draw(t, "dx"), 7+rapid.IntRange(9, 50).Draw(t, "dy"))
		img := image.NewRGBA(image.Rect(0, 0, 64, 64))
		at, tile := Fit(scene, area)
		scene.Draw(img, at, tile, Dark)
		if (tile+1)*b.Width <= area.Dx() && (tile+1)*b.Height <= area.Dy() {
			t.Fatalf("a tile larger than %d would fit", tile)
		}
		draw.Draw(img, area, image.Transparent, image.Point{}, draw.Src)
		if slices.Max(img.Pix) != 0 {
			t.Fatal("it painted outside the area")
		}
	})
}

func TestGIFShowsEveryFrameOfTheFilm(t *testing.T) {
	film := Playthrough(Scene{Board: room}, "RR")
	if last := film.Frame(2).(Scene); !last.Board.Solved() || room.Solved() {
		t.Fatalf("the film ends on\n%s", last.Board)
	}
	var file bytes.Buffer
	if err := WriteGIF(t.Context(), &file, film, Light); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil || len(decoded.Image) != 3 {
		t.Fatalf("decoded %v, %v", decoded, err)
	}
	screen := image.NewRGBA(decoded.Image[0].Rect)
	for i, part := range decoded.Image {
		draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Src)
		if d := difference(screen, framed(film.Frame(i), 48, Light)); d > 1 {
			t.Errorf("frame %d is off by %.2f", i, d)
		}
	}

	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := WriteGIF(stopped, &file, film, Light); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped export gave %v", err)
	}
}

func TestSheetHoldsEveryPictureWithinItsLimit(t *testing.T) {
	crates := func(n int) (pixels int) {
		sheet, err := Sheet(t.Context(), slices.Repeat([]Captioned{{Scene{Board: room}, strings.Repeat("long ", 99)}}, n), Page{}, Light)
		if err != nil {
			t.Fatal(err)
		}
		for pix := range slices.Chunk(sheet.Pix, 4) {
			if (color.NRGBA{pix[0], pix[1], pix[2], pix[3]}) == lighter(wood, 0.14) {
				pixels++
			}
		}
		return pixels
	}
	if one, seven := crates(1), crates(7); one == 0 || seven != 7*one {
		t.Errorf("%d pixels of crate for one level, %d for seven", one, seven)
	}
}

func TestShortenKeepsAsMuchAsFits(t *testing.T) {
	for room, want := range map[int]string{1: "…", 4: "Grö…", 5: "Größe"} {
		if got := Shorten("Größe", func(s string) bool { return utf8.RuneCountInString(s) <= room }); got != want {
			t.Errorf("in %d letters: %q, want %q", room, got, want)
		}
	}
}

func TestPackagedIconIsTheOneThatIsDrawn(t *testing.T) {
	const path = "../assets/icon.png"
	want := Icon(512)
	if *update {
		var file bytes.Buffer
		if err := errors.Join(png.Encode(&file, want), os.WriteFile(path, file.Bytes(), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	stored, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	got := image.NewRGBA(want.Rect)
	draw.Draw(got, got.Rect, stored, image.Point{}, draw.Src)
	if difference(got, want) > 0.1 {
		t.Error("the icon has changed: go test ./canvas -run Icon -update")
	}
}

func BenchmarkGalleryCard(b *testing.B) {
	img := image.NewRGBA(image.Rect(0, 0, 120, 120))
	for b.Loop() {
		Scene{Board: room}.Draw(img, image.Point{}, 17, Light)
	}
}

func TestALockLeavesItsTileInSight(t *testing.T) {
	const tile = 48
	plain, locked := image.NewRGBA(image.Rect(0, 0, tile, tile)), image.NewRGBA(image.Rect(0, 0, tile, tile))
	box := Scene{Board: sokoban.Board{Width: 1, Height: 1, Tiles: []sokoban.Tile{sokoban.Box}}}
	box.Draw(plain, image.Point{}, tile, Light)
	box.With(MarkLock, 0).Draw(locked, image.Point{}, tile, Light)
	covered, inner := 0, plain.Rect.Inset(tile/8)
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		for x := inner.Min.X; x < inner.Max.X; x++ {
			if plain.At(x, y) != locked.At(x, y) {
				covered++
			}
		}
	}
	if share := float64(covered) / float64(inner.Dx()*inner.Dy()); share == 0 || share > 0.06 {
		t.Errorf("the lock covers %.0f%% of the box", 100*share)
	}
}

func TestWrapBreaksAfterASettingThenAWordThenAnywhere(t *testing.T) {
	got := Wrap("n: 4; seed: 12 of é abcdefghijklm", func(line string) bool { return len([]rune(line)) <= 12 })
	if want := []string{"n: 4;", "seed: 12 of", "é", "abcdefghijkl", "m"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
