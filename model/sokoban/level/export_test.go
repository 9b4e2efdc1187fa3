package level

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban"
)

func awkwardPack() *Pack {
	p := &Pack{Title: "Mine (all", Author: "A & B"}
	titles := slices.Concat(awkward, []string{"(open", "shut)", "a (b) c", "RULES"})
	for i, b := range someBoards(rand.New(rand.NewPCG(5, 5)), len(titles)) {
		p.Levels = append(p.Levels, Level{Board: b, Title: titles[i]})
	}
	p.Levels[0].Board = sokoban.MustParse(ell)
	return p
}

func TestJSONIsOneDocument(t *testing.T) {
	p := awkwardPack()
	var got struct {
		Title  string
		Levels []struct {
			Title         string
			Width, Height int
			Rows          []string
		}
	}
	if err := json.Unmarshal([]byte(written(t, JSON, p)), &got); err != nil || got.Title != p.Title || len(got.Levels) != len(p.Levels) {
		t.Fatalf("%v in %+v", err, got)
	}
	for i, l := range got.Levels {
		if want := p.Levels[i]; l.Title != want.Title || l.Width != want.Board.Width || l.Height != len(l.Rows) || !slices.Equal(l.Rows, want.Board.Rows()) {
			t.Errorf("got %+v", l)
		}
	}
	if empty := written(t, JSON, &Pack{}); !json.Valid([]byte(empty)) {
		t.Errorf("got %s", empty)
	}
}

func TestPuzzleScriptKeepsBoardsAndOpensNoComment(t *testing.T) {
	p := awkwardPack()
	text := written(t, PuzzleScript, p)
	for line := range strings.Lines(text) {
		if strings.Count(line, "(") != strings.Count(line, ")") || strings.HasPrefix(line, "message (") {
			t.Errorf("%q opens a comment", line)
		}
	}
	got := mustParse(t, text)
	for i, l := range p.Levels {
		if again := got.Levels[i]; !again.Board.Equal(l.Board) || l.Title != "" && squareBrackets.Replace(again.Title) != squareBrackets.Replace(l.Title) {
			t.Errorf("%q came back as %q\n%s", l.Title, again.Title, again.Board)
		}
	}
}

func TestTiledMapsHoldTheBoards(t *testing.T) {
	p, folder := awkwardPack(), filepath.Join(t.TempDir(), "new", "maps")
	if err := WriteFile(folder, Tiled, p); err != nil {
		t.Fatal(err)
	}
	symbols := map[string]byte{"": ' ', "floor": ' ', "wall": '#', "floorgoal": '.', "floorbox": '$', "floorplayer": '@', "floorgoalbox_on_goal": '*', "floorgoalplayer": '+'}
	for i, l := range p.Levels {
		type attributes struct {
			Name   string `xml:"name,attr"`
			Value  string `xml:"value,attr"`
			Type   string `xml:"type,attr"`
			Source string `xml:"source,attr"`
			Width  int    `xml:"width,attr"`
		}
		var m struct {
			Properties []attributes `xml:"properties>property"`
			Tiles      []attributes `xml:"tileset>tile"`
			Image      attributes   `xml:"tileset>image"`
			Layers     []string     `xml:"layer>data"`
		}
		data, _ := os.ReadFile(filepath.Join(folder, fmt.Sprintf("level-%03d.tmx", i+1)))
		if err := xml.Unmarshal(data, &m); err != nil {
			t.Fatal(err)
		}
		stacks := make([]string, len(l.Board.Tiles))
		for _, layer := range m.Layers {
			var numbers []int
			if err := json.Unmarshal([]byte("["+layer+"]"), &numbers); err != nil || len(numbers) != len(stacks) {
				t.Fatalf("%v in %s", err, layer)
			}
			for cell, n := range numbers {
				if n > 0 {
					stacks[cell] += m.Tiles[n-1].Type
				}
			}
		}
		if !slices.EqualFunc(stacks, l.Board.Tiles, func(s string, tile sokoban.Tile) bool { return symbols[s] == tile.Symbol() }) {
			t.Errorf("got %q for\n%s", stacks, l.Board)
		}
		if l.Title != "" && !slices.Contains(m.Properties, attributes{Name: "title", Value: l.Title}) {
			t.Errorf("%q is not among %v", l.Title, m.Properties)
		}
		picture, _ := os.ReadFile(filepath.Join(folder, m.Image.Source))
		if size, err := png.DecodeConfig(strings.NewReader(string(picture))); err != nil || size.Width != m.Image.Width {
			t.Fatalf("the picture is %v, %v", size, err)
		}
	}
}

func TestGamesGetNoMalformedLevel(t *testing.T) {
	p := &Pack{Levels: []Level{{Board: sokoban.MustParse(corridor)}, {Title: "Odd", Board: sokoban.MustParse("#####\n#@$ #\n#####")}}}
	for _, format := range []Format{PuzzleScript, Tiled} {
		path := filepath.Join(t.TempDir(), "out")
		err := WriteFile(path, format, p)
		if _, missing := os.Stat(path); err == nil || !strings.Contains(err.Error(), `"Odd"`) || missing == nil {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestOtherProgramsFindWhatTheyLookFor(t *testing.T) {
	levels := []Level{{Board: sokoban.MustParse(corridor), Title: "One", Games: []Game{{Title: "Mine", Moves: "R"}}}, {Board: sokoban.MustParse(ell), Games: []Game{{Title: "Saved", Moves: "R"}}}}
	var streamed strings.Builder
	w := NewWriter(&streamed, SLC, Pack{})
	for _, l := range levels {
		_ = w.Write(l)
	}
	if _ = w.Close(); !strings.Contains(streamed.String(), `MaxWidth="6" MaxHeight="4"`) || streamed.String() != written(t, SLC, &Pack{Levels: levels}) {
		t.Errorf("got\n%s", &streamed)
	}
	for _, want := range []string{"\nTitle: One\n", "\nSolution named: Mine\nR\n", "\nSnapshot named: Saved\nR\n"} {
		if text := written(t, SOK, &Pack{Levels: levels}); !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
