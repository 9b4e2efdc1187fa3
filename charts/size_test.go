package charts

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"unmask/model/files/table"
)

func TestAFigureHasItsStatedSize(t *testing.T) {
	c := Chart{Title: "Loss", Series: []Series{{Points: []Point{exact(0, 1), exact(1, 2)}}}, Settings: []table.Setting{{Name: "seed", Value: "1"}}}
	for _, text := range []string{"3x2in", "76.2 × 50.8 mm", "216ptx144pt"} {
		var err error
		if c.Size, err = ParseSize(text); err != nil {
			t.Fatal(err)
		}
		files := map[string]*bytes.Buffer{}
		for _, format := range Formats() {
			files[format] = new(bytes.Buffer)
			if err := c.Write(files[format], format); err != nil {
				t.Fatal(err)
			}
		}
		if config, err := png.DecodeConfig(files["png"]); err != nil || config.Width != 900 || config.Height != 600 {
			t.Errorf("%s: %+v, %v", text, config, err)
		}
		if svg := files["svg"].String(); !strings.Contains(svg, `width="216pt" height="144pt"`) || strings.Contains(svg, "seed") {
			t.Errorf("%s: %.300s", text, svg)
		}
		if !strings.Contains(files["pdf"].String(), "/MediaBox [0 0 216.00 144.00]") {
			t.Errorf("%s: the PDF has another size", text)
		}
	}
	for _, text := range []string{"", "85x60", "85mm", "3inx60mm", "1x1in", "nanx60mm", "9000x60mm"} {
		if size, err := ParseSize(text); err == nil {
			t.Errorf("%q gave %v", text, size)
		}
	}
}
