package level

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"unmask/model/sokoban"
)

// In these files ~ is a board.
func TestTitlesStayWithTheirBoards(t *testing.T) {
	for text, want := range map[string]string{
		"~\n; A\n; Pushes: 1\n\n~\n; B\n; Pushes: 3":                 "// | A//Pushes: 1 | B//Pushes: 3",
		"; My set\n\n~\n; A\n\n~\n; B\n\n~\n; C":                     "//My set | A// | B// | C//",
		"; My set\n\n~\n\n; screen.1\n\n~\n\n; screen.2":             "//My set | screen.1// | screen.2//",
		"~\n\nA\n\n\n\n~\n\nB":                                       "// | A// | B//",
		"~\nA\nSolution: R\n\n~\nB\nSolution: R":                     "// | A// (/R/) | B// (/R/)",
		"~\n; A\n\nnote\n\n~\n; B\n\nother":                          "// | A//note | B//other",
		"My set\n\n~\n; 1\n\nnote\n\n~\n; 2\n\nother":                "//My set | 1//note | 2//other",
		"~\n;1\n~\n;2\n~\n;3":                                        "// | 1// | 2// | 3//",
		";1\n~\n;2\n~\n;3\n~":                                        "// | 1// | 2// | 3//",
		"; 1\n\n~\n; 2\n\n~\n; the end":                              "// | 1// | 2//the end",
		"A\n~\nby me\n\nB\n~\nby me":                                 "// | A//by me | B//by me",
		"~\nPushes: 1\n\n~\nPushes: 3":                               "// | //Pushes: 1 | //Pushes: 3",
		"~\na note\n\n~":                                             "// | //a note | //",
		"~\n\nB\n~":                                                  "// | // | B//",
		"A\n=====\n~\n\nB\n=====\n~":                                 "// | A// | B//",
		"1.\n~\n2.\n~\n3.\n~":                                        "// | 1.// | 2.// | 3.//",
		"## One\n~\n## Two\n~":                                       "// | ## One// | ## Two//",
		"Author: me\nSet 1\n~\nSet 2\n~":                             "/me/ | Set 1// | Set 2//",
		"Level 1\n\nhint\n\n~\n\nLevel 2\n\ntip\n\n~":                "// | Level 1//hint | Level 2//tip",
		"Level 1\n\n~\nAuthor: me\nLevel 2\n\n~":                     "// | Level 1/me/ | Level 2//",
		"; A\nhint\n\n~\n\n; B\ntip\n\n~\n\n; C\nclue\n\n~":          "// | A//hint | B//tip | C//clue",
		"My set\n\nA\n\n~\nhint\n\nB\n\n~\ntip\n\nC\n\n~":            "//My set | A//hint | B//tip | C//",
		"~\n---\n~\n---":                                             "// | // | //",
		"~\n*****\n~\n*****\nC\n~":                                   "// | // | // | C//",
		"A\n~\n-----\nB\n~\n-----\n~":                                "// | A// | B// | //",
		"A\n~\nSolution (Moves: 1, Pushes: 1): R\n\nB\n~":            "// | A// (Solution (Moves: 1, Pushes: 1)/R/) | B//",
		"~\nSolution: r1\n\n~\nSolution: r1l2":                       "// | // (/r/) | // (/rll/)",
		"~\nSolution: 1r\n\n~\nSolution: r2l":                        "// | // (/r/) | // (/rll/)",
		"; \x1b]0;x\aA\u009b2J\n~\nAuthor: \x1b[31mme":               "// | ]0;xA2J/me/",
		`{"rows": ["#@$.#"], "title": "\u001bcA", "version": 1}`:     "// | cA//",
		"<SokobanLevels><Level Id='\u009bA'><L>#@$.#</L></Level>\n ": "// | A//",
	} {
		p := mustParse(t, strings.ReplaceAll(text, "~", corridor))
		if got := summary(p); got != want || p.Levels[len(p.Levels)-1].Board.Height > 3 {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestReplaySettlesWhichWayCountsAreMeant(t *testing.T) {
	const board = "######\n#    #\n#@$  #\n#   .#\n######\n"
	for _, moves := range []string{"r2urd", "2rurd", "r2u1r1d1"} {
		if got, _ := mustParse(t, board+"Solution: "+moves).Levels[0].Solution(); got != "RRurD" {
			t.Errorf("%s: got %q", moves, got)
		}
	}
}

func TestAWrongSolutionIsKeptAndReported(t *testing.T) {
	p := mustParse(t, "A\n"+corridor+"\nSolution: R\n\nSnapshot\nl\n\nB\n"+ell+"\nSolution: R")
	if len(p.Levels[0].WrongSolutions()) != 0 || len(p.Levels[1].WrongSolutions()) != 1 || p.Problems != nil {
		t.Errorf("got %s and %v", summary(p), p.Problems)
	}
	if len(p.Notices) != 1 || !strings.Contains(p.Notices[0].Text, `level "B"`) {
		t.Errorf("got %q", p.Notices)
	}
}

func TestAnOutlineNeedsNoPieces(t *testing.T) {
	const outline = "### ###\n# ### #\n#     #\n# ### #\n### ###"
	p := mustParse(t, outline+"\n\n"+outline)
	checkBoards(t, p, []sokoban.Board{sokoban.MustParse(outline), sokoban.MustParse(outline)}, outline)
	if p.Notices != nil {
		t.Errorf("got %q", p.Notices)
	}
}

func TestBoardsInTables(t *testing.T) {
	const square = "#####\n#@$.#\n#   #\n#   #\n#####"
	flat := strings.ReplaceAll(square, "\n", "")
	for _, text := range []string{"board\n" + flat + "\n" + flat, flat + "\n" + flat, "id,map\n,tiles\n1," + flat + "\n2," + flat + "\nTotal,2", `["` + flat + `","` + flat + `"]`} {
		checkBoards(t, mustParse(t, text), []sokoban.Board{sokoban.MustParse(square), sokoban.MustParse(square)}, text)
	}
	if got := summary(mustParse(t, "My levels,\nname,map\nA,"+flat)); got != "// | A//" {
		t.Errorf("under a title: got %q", got)
	}
	trimmed := `A,"` + strings.TrimSpace(ell) + `"`
	text := "name,map,copy\n" + trimmed + `,"['` + strings.ReplaceAll(ell, "\n", "', '") + `']"`
	checkBoards(t, mustParse(t, text), []sokoban.Board{sokoban.MustParse(ell)}, text)
	if _, err := Parse("name,map\n" + trimmed); err == nil || !strings.Contains(err.Error(), "first row") {
		t.Errorf("with no copy: got %v", err)
	}
	if p := mustParse(t, strings.TrimSpace(ell)); len(p.Notices) != 1 || !strings.Contains(p.Notices[0].Text, "first row") {
		t.Errorf("as text: got %q", p.Notices)
	}
}

func TestRoughBoardsAreTheSameAsTextAndAsJSONLines(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	var want []sokoban.Board
	var titled, bare, lines string
	for i := range 100 {
		b := sokoban.NewBoard(8, 8)
		for range 14 {
			b.Tiles[r.IntN(len(b.Tiles))] = sokoban.Tile(r.IntN(int(sokoban.Goal) + 1))
		}
		want = append(want, b)
		titled += fmt.Sprintf("; %d\n%s\n\n", i, b)
		bare += b.String() + "\n\n"
		line, _ := json.Marshal(map[string]any{"rows": b.Rows()})
		lines += string(line) + "\n"
	}
	for _, text := range []string{titled, bare, lines} {
		checkBoards(t, mustParse(t, text), want, text)
	}
}

func TestOtherFieldsSurviveJSONAndNoKeyComesTwice(t *testing.T) {
	p := mustParse(t, `{"rows":["#@$.#"],"solution":"R","pushes":1,"pushes":1,"difficulty":32,"stars":3,"version":1}`)
	p.Levels[0].Extra["pushes"] = 1
	text := written(t, JSONL, mustParse(t, written(t, JSON, p)))
	if strings.Count(written(t, JSON, p), `"pushes"`) != 1 || !strings.HasSuffix(text, `"difficulty":32,"stars":3}`+"\n") {
		t.Errorf("got %s", text)
	}
	if extra := p.Levels[0].WithBoard(sokoban.MustParse(ell)).Extra; len(extra) != 1 || extra["stars"] == nil {
		t.Errorf("an edit left %v", extra)
	}
}
