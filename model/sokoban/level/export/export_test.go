package export

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/level"
)

const (
	corridor  = "#####\n#@$.#\n#####"
	ell       = "  ####\n###  #\n#@$ .#\n######"
	everyTile = "#######\n#+$ * #\n#     #\n#######"
)

// awkwardPack has text that another program could take for its own.
func awkwardPack() *level.Pack {
	p := &level.Pack{Title: "Mine (all", Author: "A & B"}
	titles := []string{"", "plain", "#####", "(open", "shut)", "a (b) c", "RULES", `a & <b> "c" ]]>`, "</script><!--", "倉庫番"}
	for i, title := range titles {
		p.Levels = append(p.Levels, level.Level{Board: sokoban.MustParse([]string{ell, everyTile, corridor}[i%3]), Title: title})
	}
	return p
}

func written(t *testing.T, format level.Format, p *level.Pack) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, format, p); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestPuzzleScriptKeepsBoardsAndOpensNoComment(t *testing.T) {
	p := awkwardPack()
	text := written(t, PuzzleScript, p)
	for line := range strings.Lines(text) {
		if strings.Count(line, "(") != strings.Count(line, ")") || strings.HasPrefix(line, "message (") {
			t.Errorf("%q opens a comment", line)
		}
	}
	got, err := level.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	for i, l := range p.Levels {
		if again := got.Levels[i]; !again.Board.Equal(l.Board) || l.Title != "" && squareBrackets.Replace(again.Title) != squareBrackets.Replace(l.Title) {
			t.Errorf("%q came back as %q\n%s", l.Title, again.Title, again.Board)
		}
	}
}

func TestTiledMapsHoldTheBoards(t *testing.T) {
	p, folder := awkwardPack(), filepath.Join(t.TempDir(), "new", "maps")
	if _, err := Save(folder, Tiled, p); err != nil {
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
	p := &level.Pack{Levels: []level.Level{{Board: sokoban.MustParse(corridor)}, {Title: "Odd", Board: sokoban.MustParse("#####\n#@$ #\n#####")}}}
	for _, format := range []level.Format{PuzzleScript, Tiled} {
		var out strings.Builder
		err := Write(&out, format, p)
		if err == nil || !strings.Contains(err.Error(), `"Odd"`) || out.Len() > 0 {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestExportsCarryParAndDifficulty(t *testing.T) {
	l := level.Solved(sokoban.MustParse(ell), "RlrR")
	l.Comment = "Mind the (gap\nand go"
	p, err := Rate(t.Context(), HTML, &level.Pack{Levels: []level.Level{l}}, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	d := fmt.Sprint(difficulty.Rate(t.Context(), l.Board).Difficulty)
	for text, wants := range map[string][]string{
		written(t, level.JSON, p):   {`"par":2`, `"par_proved":true`, `"difficulty":` + d},
		written(t, HTML, p):         {`"par":2`, `"word":"gentle"`},
		written(t, PuzzleScript, p): {"(par 2, difficulty " + d + ")", "message Mind the [gap\n"},
		string(tiledXML(p, 0)):      {`"par" type="int" value="2"`, `"difficulty" type="float" value="` + d},
		string(tiledJSON(p, 0)):     {`"par","type":"int","value":2`, `"difficulty","type":"float","value":` + d},
	} {
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("no %s in %.200s", want, text)
			}
		}
	}
	again, err := level.Parse(written(t, PuzzleScript, p))
	if err != nil || again.Levels[0].Comment != "Mind the [gap\nand go" || !again.Levels[0].Board.Equal(l.Board) {
		t.Errorf("PuzzleScript gave back %+v, %v", again, err)
	}
}

func TestTiledJSONHoldsTheBoardAndItsTileset(t *testing.T) {
	var m struct {
		Width    int
		Layers   []struct{ Data []int }
		Tilesets []struct {
			Image string
			Tiles []struct{ Type string }
		}
	}
	if err := json.Unmarshal(tiledJSON(awkwardPack(), 1), &m); err != nil || m.Width != 7 || m.Tilesets[0].Image != tiledPicture {
		t.Fatalf("%v in %+v", err, m)
	}
	var row []string
	for cell := m.Width; cell < 2*m.Width; cell++ {
		stack := ""
		for _, layer := range m.Layers {
			if n := layer.Data[cell]; n > 0 {
				stack += m.Tilesets[0].Tiles[n-1].Type
			}
		}
		row = append(row, stack)
	}
	if got := strings.Join(row, " "); got != "wall floorgoalplayer floorbox floor floorgoalbox_on_goal floor wall" {
		t.Errorf("got %s", got)
	}
}

func TestALevelTooLargeToProveGetsASolutionForItsPar(t *testing.T) {
	l := level.Level{Board: sokoban.MustParse(`
###############
#....  #      #
#....  # $ $  #
#...     $ $  #
#      #  $   #
###### # $ $  #
#      #      #
# $ $  ### ####
#  $ $     @  #
#             #
###############`)}
	found := someSolutions(t.Context(), l)
	if len(found) != 1 {
		t.Fatalf("got %q", found)
	}
	if _, solves := (level.Game{Moves: found[0]}).Replay(l.Board); !solves {
		t.Errorf("%s does not solve it", found[0])
	}
}
