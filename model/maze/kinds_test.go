package maze

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"maps"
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
func painted(rows []string, width, margin int) string { return paintedIn(nil, rows, width, margin) }

func paintedIn(own map[byte]color.RGBA, rows []string, width, margin int) string {
	colours := map[byte]color.RGBA{'#': {20, 20, 30, 255}, ' ': {255, 255, 255, 255}, 'S': {0, 200, 0, 255}, 'G': {230, 30, 30, 255}, 'o': {0, 0, 255, 255}}
	maps.Copy(colours, own)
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
		want, _ := style.Generate(t.Context(), side, 1, i)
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

func TestWallsOfAnyColourAreWalls(t *testing.T) {
	rows := []string{"#########", "#S%     #", "# % %%% #", "#   %G  #", "#########"}
	want := strings.NewReplacer("%", "#", " ", ".").Replace(strings.Join(rows, "\n")) + "\n"
	black, white := color.RGBA{0, 0, 0, 255}, color.RGBA{255, 255, 255, 255}
	for _, c := range []color.RGBA{{40, 70, 200, 255}, {150, 150, 150, 255}, {185, 185, 185, 255}, {0, 110, 0, 255}, {150, 30, 30, 255}, {250, 200, 0, 255}} {
		palettes := []map[byte]color.RGBA{{'#': c, '%': c}}
		if c.G != 110 && c.G != 30 { // green and red would be ends beside black
			palettes = append(palettes, map[byte]color.RGBA{'#': black, '%': c})
		}
		for _, own := range palettes {
			for margin := range 2 {
				if got := readOne(t, paintedIn(own, rows, 90, 7*margin)); got.Text(got.Answer) != want {
					t.Errorf("%v: got\n%s", own, got.Text(got.Answer))
				}
			}
		}
	}
	got := readOne(t, paintedIn(map[byte]color.RGBA{'#': white, '%': white, ' ': black}, rows, 90, 0))
	if got.Text(nil) != want && got.Length() > 0 || got.Notice.String() == "" {
		t.Errorf("white walls: got\n%s%s", got.Text(nil), got.Notice.String())
	}
}

func TestTypedMazesOfOtherConventions(t *testing.T) {
	const inside = "#####/S...#/###.#/G...#/#####"
	for _, c := range []struct{ text, want, notice string }{
		{"    #####\n    S   #\n    ### #\n    G   #\n    #####\n", inside, ""},
		{"#####  \n#   S\n# ###\n#   G\n#####\n", "#####/#...S/#.###/#...G/#####", ""},
		{"  #####\n  S   #\n  ### #\n  G   #\n#######\n", "#######/##S...#/#####.#/##G...#/#######", "outside the maze"},
		{"  S  \n  ## \n  G  \n", "S../##./G..", "indent"},
		{"A\n####\n#A #\n# B#\n####\n", "####/#S.#/#.G#/####", ""},
		{"# ###\n#   #\n### #\n", "#S###/#...#/###G#", "gaps"},
		{"######\n#S   #\n#    #\n###  #\n", "######/#S...#/#....#/###G.#", "row 4, column 4"},
		{"#####\n#   #\n#####\n", "#####/#S.G#/#####", "far apart"},
		{"1 0 1 1\n1 0 0 1\n1 1 0 1\n", "#S##/#..#/##G#", "1 was read as wall"},
		{"[[0, 1, 0, 0],\n [0, 1, 1, 0],\n [0, 0, 1, 0]]\n", "#S##/#..#/##G#", "0 was read as wall"},
		{"S0000\n01010\n0000G\n", "S..../.#.#./....G", "1 was read as wall"},
		{"2,0,1\n1,0,3\n", "S.#/#.G", "1 was read as wall"},
	} {
		notice := readOne(t, c.text).Notice.String()
		if got := drawn(c.text); got != c.want || !strings.Contains(notice, c.notice) || c.notice == "" && notice != "" {
			t.Errorf("%q: got %s and %q, want %s and %q", c.text, got, notice, c.want, c.notice)
		}
	}
}

func TestOnlyCleanTextIsKept(t *testing.T) {
	const garbled = "; caf\xe9\nS.G\n"
	if e := readOne(t, garbled); e.Source != "" || !strings.Contains(e.Notice.String(), "--encoding") {
		t.Errorf("got %+v", e)
	}
	if Unread(strings.NewReader(garbled), Text) == nil {
		t.Error("the file may be written over")
	}
	e := readOne(t, "source,question,\x1b[2J\n\x1b[31m,S# G,\x1b[1m\n")
	if got := written(t, CSV, []Entry{e}); strings.Contains(got, "\x1b") {
		t.Errorf("got %q", got)
	}
}

func TestMazesWithoutEnds(t *testing.T) {
	for data, want := range map[string]string{
		painted([]string{"# ###", "#   #", "### #"}, 15, 4):                 "#S###\n#...#\n###G#\n",
		"type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.T.@\r\nGW@O\r\nS...": "S#.#\n.###\n...G\n",
	} {
		if got := readOne(t, data); got.Text(nil) != want || got.Notice.String() == "" {
			t.Errorf("got\n%s%s", got.Text(nil), got.Notice.String())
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
		"type octile\nheight 1024\nwidth 1024\nmap\n":        "from 1 to 512",
		"type octile\nheight 2\nwidth 2\nmap\n..\n":          "2 rows",
		"type octile\nheight 1\nwidth 2\nmap\n...\n":         "has 3 cells",
		"type octile\nheight 1\nwidth 3\nmap\n.?.\n":         "'?'",
		painted([]string{"S# ", "SG#"}, 6, 0):                "2 and 1",
		painted([]string{"##", "##"}, 6, 0):                  "one shade",
		painted([]string{"S#", " G"}, 6, 0)[:50]:             "damaged",
		painted([]string{strings.Repeat("# ", 300)}, 600, 0): "not a grid",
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
		if other, _ := Corridors.Generate(t.Context(), side, 1, 1); side > 10 && other.Equal(m.Maze) {
			t.Error("two mazes of a series are the same")
		}
	}
}
