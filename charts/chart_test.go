package charts

import (
	"bytes"
	"compress/zlib"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"unmask/model/files/table"
	"unmask/model/sokoban/metrics"
	"unmask/model/stats"
)

func TestAnyDataCanBeDrawn(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-2, 2), rapid.SampledFrom([]float64{
		0, 1, 0.5, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64,
	}))
	point := rapid.Custom(func(t *rapid.T) Point {
		v := rapid.SliceOfN(number, 4, 4).Draw(t, "point")
		return Point{v[0], stats.Estimate{Value: v[1], Low: v[2], High: v[3]}}
	})
	series := rapid.Custom(func(t *rapid.T) Series {
		return Series{
			Name: rapid.String().Draw(t, "name"), Mark: Mark(rapid.IntRange(0, int(Bars)).Draw(t, "mark")),
			Dash: rapid.IntRange(-1, 9).Draw(t, "dash"), Points: rapid.SliceOfN(point, 0, 4).Draw(t, "points"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		c := Chart{X: rapid.Make[Axis]().Draw(t, "x"), Y: rapid.Make[Axis]().Draw(t, "y"), Series: rapid.SliceOfN(series, 0, 3).Draw(t, "series")}
		c.Plot(rapid.IntRange(-1, 300).Draw(t, "width"), rapid.IntRange(-1, 200).Draw(t, "height"), 1, true)
		var svg strings.Builder
		if err := c.Write(&svg, "svg"); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(svg.String(), "NaN") || strings.Contains(svg.String(), "+Inf") {
			t.Fatalf("the SVG has a coordinate that is not a number:\n%s", svg.String())
		}
	})
}

func inked(img *image.RGBA, ink color.NRGBA) bool {
	for i := 0; i < len(img.Pix); i += 4 {
		if bytes.Equal(img.Pix[i:i+4], []byte{ink.R, ink.G, ink.B, ink.A}) {
			return true
		}
	}
	return false
}

func TestSingleAndConstantValuesStillShow(t *testing.T) {
	ink := OrderingInk("confidence")
	for name, points := range map[string][]Point{
		"one point":   {exact(1, 0.7)},
		"constant":    {exact(1, 0.5), exact(2, 0.5)},
		"beside zero": {exact(1, 0), exact(2, 0.3), exact(3, math.NaN())},
	} {
		for _, log := range []bool{false, true} {
			c := Chart{Y: Axis{Log: log}, Series: []Series{{Ink: ink, Points: points}}}
			img, _ := c.Plot(601, 403, 2, log)
			if size := img.Bounds().Size(); size != image.Pt(601, 403) || !inked(img, ink.Color(log)) {
				t.Errorf("%s, log %v: the series is missing from an image of %v", name, log, size)
			}
		}
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		axis      Axis
		low, high float64
		want      string
	}{
		{Axis{}, 0, 5000, "0 1k 2k 3k 4k 5k"},
		{Axis{Percent: true}, 0.1, 0.45, "10% 20% 30% 40%"},
		{Axis{Whole: true}, 1, 2, "1 2"},
		{Axis{Log: true}, 0.25, 0.75, "0.3 0.4 0.5 0.6 0.7"},
		{Axis{Log: true}, 250, 50_000, "300 1k 3k 10k 30k"},
	} {
		s := newScale(c.axis)
		s.include(c.low)
		s.include(c.high)
		s.settle(0.02)
		var labels []string
		for _, tick := range s.ticks(6) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v…%v: ticks %q, want %q", c.low, c.high, got, c.want)
		}
	}
}

func exported(t *testing.T, name string) []byte {
	t.Helper()
	c := Walls(Sample{Name: "Boxoban", Counts: metrics.Boxoban().Walls}, Sample{Name: "<b>τ & \x00", Counts: stats.Histogram{68: 3, 70: 1}})
	c.Settings = []table.Setting{{Name: "seed", Value: "41"}, {Name: "file", Value: "café <3×3>"}}
	path := filepath.Join(t.TempDir(), name)
	if err := c.Save(path); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSVGKeepsTextAsText(t *testing.T) {
	var texts []string
	for in := xml.NewDecoder(bytes.NewReader(exported(t, "a.svg"))); ; {
		token, err := in.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	for _, want := range []string{"seed: 41; file: café <3×3>", "<b>τ &  , mean 68.5"} {
		if !slices.Contains(texts, want) {
			t.Errorf("no text %q in %q", want, texts)
		}
	}
}

func TestPDFCarriesItsTextAndNeedsNoTemporaryFolder(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	_, stream, _ := bytes.Cut(exported(t, "a.PDF"), []byte("stream\n"))
	page, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(page)
	for _, want := range []string{"seed: 41; file: café <3×3>", "<b>τ &"} {
		if wide, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(want); !strings.Contains(string(text), wide) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestPNGIsPrintSize(t *testing.T) {
	config, err := png.DecodeConfig(bytes.NewReader(exported(t, "a.png")))
	if err != nil || config.Width != 1950 {
		t.Errorf("width %d, %v", config.Width, err)
	}
}

func TestUnknownFormatLeavesTheFileAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(path, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Chart{}.Save(path)
	if data, _ := os.ReadFile(path); err == nil || string(data) != "mine" {
		t.Errorf("error %v, file %q", err, data)
	}
}

func TestSmoothingRemovesNoiseWithoutLag(t *testing.T) {
	var points []Point
	for i := range 5000 {
		points = append(points, exact(float64(i), 10-0.001*float64(i)+float64(i%2*2-1)))
	}
	points[2500].Y.Value = math.NaN()
	smooth := smoothed("loss", otherInk(0), points)[1].Points
	if len(smooth) > 1001 {
		t.Errorf("%d points drawn", len(smooth))
	}
	for _, p := range smooth[100:900] {
		if want := 10 - 0.001*p.X; !(math.Abs(p.Y.Value-want) < 0.02) {
			t.Fatalf("at %v: %v, want %v", p.X, p.Y.Value, want)
		}
	}
}

func TestHistogramsShowShares(t *testing.T) {
	c := histogram("", "", Sample{Counts: stats.Histogram{1: 300, 2: 100}}, Sample{Counts: stats.Histogram{3: 2}})
	for i, want := range [][]float64{{0, .75, .75, .25, .25, 0, 0, 0}, {0, 0, 0, 0, 0, 1, 1, 0}} {
		var got []float64
		for _, p := range c.Series[i].Points {
			got = append(got, p.Y.Value)
		}
		if !slices.Equal(got, want) {
			t.Errorf("series %d: %v, want %v", i, got, want)
		}
	}
}
