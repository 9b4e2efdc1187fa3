package maze

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func readOne(t *testing.T, data string) Entry {
	t.Helper()
	entries, err := Read(strings.NewReader(data))
	if err != nil || len(entries) != 1 {
		t.Fatalf("%d mazes, %v", len(entries), err)
	}
	return entries[0]
}

// painted draws rows as a PNG of the given width, inside a white margin.
func painted(rows []string, width, margin int) string {
	colours := map[byte]color.RGBA{'#': {20, 20, 30, 255}, ' ': {255, 255, 255, 255}, 'S': {0, 200, 0, 255}, 'G': {230, 30, 30, 255}, 'o': {0, 0, 255, 255}}
	height := width * len(rows) / len(rows[0])
	img := image.NewRGBA(image.Rect(-margin, -margin, width+margin, height+margin))
	for y := range height {
		for x := range width {
			img.SetRGBA(x, y, colours[rows[y*len(rows)/height][x*len(rows[0])/width]])
		}
	}
	var out bytes.Buffer
	_ = png.Encode(&out, img)
	return out.String()
}

func TestPicturesOfAnyScale(t *testing.T) {
	for i, style := range slices.Repeat(Styles(), 4) {
		side := 9 + 3*i
		want, _ := style.entry(t.Context(), side, 1, i)
		for _, width := range []int{side, 2 * side, 7 * side, 5*side + 3} {
			margin := 0
			if style == Corridors {
				margin = i - 1
			}
			if got := readOne(t, painted(want.Rows(want.Answer), width, margin)); !got.Equal(want.Maze) || !slices.Equal(got.Rows(got.Answer), want.Rows(want.Answer)) {
				t.Fatalf("at %d pixels, got\n%s\nwant\n%s", width, got.Text(got.Answer), want.Text(want.Answer))
			}
		}
	}
}

func TestMazesWithoutEnds(t *testing.T) {
	for data, want := range map[string]string{
		painted([]string{"# ###", "#   #", "### #"}, 15, 4):                 "#S###\n#...#\n###G#\n",
		"type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.T.@\r\nGW@O\r\nS...": "S#.#\n.###\n...G\n",
	} {
		if got := readOne(t, data); got.Text(nil) != want || got.Notice == "" {
			t.Errorf("got\n%s%s", got.Text(nil), got.Notice)
		}
		if Unread(strings.NewReader(data), CSV) == nil {
			t.Error("it may be written over")
		}
	}
}

func TestPathsInOtherMarks(t *testing.T) {
	for _, mark := range []string{"X", "+"} {
		for _, text := range []string{"Soo\n##o\nEoo\n", "Soo\n..G\n"} {
			if got := readOne(t, strings.ReplaceAll(text, "o", mark)); got.Check(got.Answer).Status != Shortest {
				t.Errorf("got\n%s", got.Text(got.Answer))
			}
		}
	}
}

func TestOtherKindsAreRefusedByCause(t *testing.T) {
	for data, cause := range map[string]string{
		"XXXXX\nXS.GX\nXXXXX\n":                              "if they are walls",
		"type octile\nheight 512\nwidth 512\nmap\n":          "from 1 to 200",
		"type octile\nheight 2\nwidth 2\nmap\n..\n":          "2 rows",
		"type octile\nheight 1\nwidth 2\nmap\n...\n":         "has 3 cells",
		"type octile\nheight 1\nwidth 3\nmap\n.?.\n":         "'?'",
		painted([]string{"S# ", "SG#"}, 6, 0):                "2 and 1",
		painted([]string{"##", "##"}, 6, 0):                  "one shade",
		painted([]string{"S#", " G"}, 6, 0)[:50]:             "damaged",
		painted([]string{strings.Repeat("# ", 150)}, 300, 0): "not a grid",
	} {
		if _, err := Read(strings.NewReader(data)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

// A connected graph with one edge fewer than it has cells is a tree.
func TestCorridorsHaveOneWayBetweenAnyTwoCells(t *testing.T) {
	for side := MinGeneratedSide; side <= MaxGeneratedSide; side += 7 {
		m, err := Corridors.Generate(t.Context(), side, 1, 0)
		if err != nil || m.Validate() != nil || m.Width != side {
			t.Fatal(err, m.Validate())
		}
		edges, reached := 0, 0
		for cell, distance := range m.distances(m.Start) {
			if distance != unreached {
				edges, reached = edges+m.openBeside(cell), reached+1
			}
		}
		if reached != m.OpenCells() || edges/2 != reached-1 || reached != 2*((side-1)/2)*((side-1)/2)-1 {
			t.Errorf("%d cells, %d reached, %d edges in\n%s", m.OpenCells(), reached, edges/2, m.Text(nil))
		}
		if other, _ := Corridors.Generate(t.Context(), side, 1, 1); side > 10 && other.Equal(m) {
			t.Error("two mazes of a series are the same")
		}
	}
}
