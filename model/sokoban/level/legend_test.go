package level

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/foreign"
)

// someBoards are closed and well formed, from 5 to 13 rows high, with every tile among them.
func someBoards(r *rand.Rand, n int) (boards []sokoban.Board) {
	for range n {
		b := sokoban.NewBoard(6+r.IntN(6), 5+r.IntN(9))
		free := slices.DeleteFunc(r.Perm(len(b.Tiles)), b.OnBorder)
		pieces := []sokoban.Tile{sokoban.Box, sokoban.Goal, sokoban.Player, sokoban.Wall, sokoban.Wall, sokoban.BoxOnGoal}
		if r.IntN(3) == 0 {
			pieces = []sokoban.Tile{sokoban.Box, sokoban.PlayerOnGoal, sokoban.Wall, sokoban.Box, sokoban.Goal}
		}
		for i, t := range pieces {
			b.Tiles[free[i]] = t
		}
		boards = append(boards, b)
	}
	return boards
}

func redrawn(b sokoban.Board, symbols string) []string {
	to := []rune(symbols)
	return strings.Split(strings.Map(func(r rune) rune {
		if i := strings.IndexRune("# @$.*+", r); i >= 0 {
			return to[i]
		}
		return r
	}, b.String()), "\n")
}

func checkBoards(t *testing.T, p *Pack, want []sokoban.Board, text string) {
	t.Helper()
	if p.Problems != nil || !slices.EqualFunc(p.Levels, want, func(l Level, b sokoban.Board) bool { return l.Board.Equal(b) }) {
		t.Fatalf("got %d levels and %v from\n%s", len(p.Levels), p.Problems, text)
	}
}

// containers are ways to keep boards in a file.
var containers = map[string]func(boards [][]string) string{
	"plain":         eachRow(func(_ int, row string) string { return row }),
	"spaced":        eachRow(func(_ int, row string) string { return strings.Join(strings.Split(row, ""), " ") + " " }),
	"commas":        eachRow(func(_ int, row string) string { return strings.Join(strings.Split(row, ""), ",") }),
	"numbered":      eachRow(func(i int, row string) string { return fmt.Sprint(i+1, " ", row) }),
	"numbered left": eachRow(func(i int, row string) string { return fmt.Sprintf("%-3d%s", i+1, row) }),
	"cat -n":        eachRow(func(i int, row string) string { return fmt.Sprintf("%6d\t%s", i+7, row) }),
	"from 0":        eachRow(func(i int, row string) string { return fmt.Sprintf("%02d: %s", i, row) }),
	"remarks":       eachRow(func(i int, row string) string { return row + []string{"  easy one", "", " ; see #3", " <- here"}[i%4] }),
	"table": func(boards [][]string) string {
		var text strings.Builder
		w := csv.NewWriter(&text)
		_ = w.Write([]string{"notes", "map"})
		for _, rows := range boards {
			_ = w.Write([]string{"three\nlines of\nwords", strings.Join(rows, "\n")})
		}
		w.Flush()
		return text.String()
	},
	"table with bars": func(boards [][]string) (text string) {
		for i, rows := range boards {
			text += fmt.Sprint(i, ";", strings.Join(rows, "|"), "\n")
		}
		return text
	},
	"arrays": func(boards [][]string) string { return asJSON(boards) },
	"document": func(boards [][]string) string {
		var levels []any
		for i, rows := range boards {
			levels = append(levels, map[string]any{"id": i, "rows": len(rows), "grid": strings.Join(rows, "\n")})
		}
		return asJSON(map[string]any{"version": 7, "levels": levels})
	},
}

func asJSON(value any) string {
	text, _ := json.MarshalIndent(value, "", " ")
	return string(text)
}

func eachRow(write func(i int, row string) string) func([][]string) string {
	return func(boards [][]string) (text string) {
		for n, rows := range boards {
			text += fmt.Sprintln("Level", n)
			for i, row := range rows {
				text += write(i, row) + "\n"
			}
			text += "\n"
		}
		return text
	}
}

func TestEveryLegendInEveryContainer(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, symbols := range []string{"# @$.*+", "# @$?*+", "X @*.&+", "# &B.X%", "+-*@X$%", "w.A10g+", "#_PXO√S", "0154236"} {
		for range 5 {
			want := someBoards(r, 1+r.IntN(3))
			var boards [][]string
			for _, b := range want {
				boards = append(boards, redrawn(b, symbols))
			}
			for _, write := range containers {
				text := write(boards)
				checkBoards(t, mustParse(t, text), want, text)
			}
		}
	}
}

func TestUnknownSymbolsAreRefusedWithBothReadings(t *testing.T) {
	want := someBoards(rand.New(rand.NewPCG(3, 3)), 1)
	want[0] = sokoban.MustParse("######\n#@$ .#\n# $ .#\n#    #\n######")
	for _, symbols := range []string{"W.PBT??", "#.@$*??", "█ ☺■x??"} {
		text := containers["plain"]([][]string{redrawn(want[0], symbols)})
		_, err := Parse(text)
		unsure, ok := errors.AsType[*foreign.LegendError](err)
		if !ok || len(unsure.Readings) != 2 {
			t.Fatalf("%s: got %v", symbols, err)
		}
		right := 0
		for _, reading := range unsure.Readings {
			legend, err := foreign.ParseLegend(reading.String())
			if err != nil {
				t.Fatal(err)
			}
			if p, err := (Options{Legend: legend}).Read(strings.NewReader(text)); err == nil && p.Levels[0].Board.Equal(want[0]) {
				right++
			}
		}
		if right != 1 {
			t.Errorf("%d of the readings are right in %v", right, unsure)
		}
	}
}

func TestALegendIsChosenByMostBoardsAndHoldsForAll(t *testing.T) {
	const good, bad = "wwwww\nwA10w\nwwwww\n\n", "wwwwww\nwA110w\nwwwwww\n\n"
	if _, err := Parse(bad); err == nil || !strings.Contains(err.Error(), "2 boxes but 1 goal") || !strings.Contains(err.Error(), "gvgai") {
		t.Errorf("got %v", err)
	}
	if p := mustParse(t, good+bad+good); len(p.Levels) != 3 || p.Levels[1].Board.Count().Boxes != 2 {
		t.Errorf("got %d levels and %v", len(p.Levels), p.Problems)
	}
	gvgai, _ := foreign.ParseLegend("GVGAI")
	if p, err := (Options{Legend: gvgai}).Read(strings.NewReader(bad)); err != nil || p.Levels[0].Board.Count().Boxes != 2 {
		t.Errorf("with the legend named: %v", err)
	}
	open := "1\n..A..\n.1.0.\nw...w\n"
	checkBoards(t, mustParse(t, open), []sokoban.Board{sokoban.MustParse("  @  \n $ . \n#   #")}, open)
}

func TestQuestionMarksStayInASketch(t *testing.T) {
	const text = "#####\n#@$?#\n#####"
	checkBoards(t, mustParse(t, text), []sokoban.Board{sokoban.MustParse(corridor)}, text)
	p, err := Options{Sketch: true}.Read(strings.NewReader(text))
	if err != nil || p.Levels[0].Board.Count().Masked != 1 {
		t.Fatalf("got %v, %v", p, err)
	}
	p.Levels[0].Line = 0
	checkRoundTrips(t, p)
}

func TestParseLegendNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"wall=,,box==,goal=T": "wall=,,player=@,box==,goal=T,box-on-goal=*,player-on-goal=+",
		"floor=., Box=*":      "wall=#,floor=.,player=@,box=*,player-on-goal=+",
		"wall=W,box=W":        "'W' cannot be both wall and box",
		"crate=C":             `"crate" is not one of`,
		"klingon":             "use one of xsb",
	} {
		g, err := foreign.ParseLegend(text)
		if got := fmt.Sprint(err); err == nil && g.String() != want || err != nil && !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %v, %v", text, g, err)
		}
	}
}

func TestNoFragmentPassesForALevel(t *testing.T) {
	for name, damage := range map[string]func(rows []string, at int) []string{
		"an empty line": func(rows []string, at int) []string { return slices.Insert(rows, at, "") },
		"a page break":  func(rows []string, at int) []string { return slices.Insert(rows, at, "", "page 2") },
		"words before":  func(rows []string, at int) []string { rows[at] = "note " + rows[at]; return rows },
		"in quotes":     func(rows []string, _ int) []string { rows[0] = `level = """` + rows[0]; return rows },
		"a slip":        func(rows []string, at int) []string { rows[at] = rows[at][:len(rows[at])-1] + "Z"; return rows },
		"other tiles": func(rows []string, _ int) []string {
			return redrawn(sokoban.MustParse(strings.Join(rows, "\n")), "W PCTDQ")
		},
	} {
		r := rand.New(rand.NewPCG(4, 4))
		for _, b := range someBoards(r, 50) {
			text := corridor + "\n\n" + strings.Join(damage(b.Rows(), 1+r.IntN(b.Height-2)), "\n") + "\n\n" + corridor
			p := mustParse(t, text)
			if len(p.Levels) != 2 || len(p.Problems)+len(p.Notices) == 0 {
				t.Fatalf("%s: %d levels and %v in\n%s", name, len(p.Levels), p.Problems, text)
			}
		}
	}
}

func TestNotesGoToTheirOwnLevels(t *testing.T) {
	for text, want := range map[string]string{
		"Pushes: 1\nBoxes: 1\n~\n\nPushes: 2\nBoxes: 2\n~":                           "// | //Pushes: 1\nBoxes: 1 | //Pushes: 2\nBoxes: 2",
		"My set\nSeed = 1\nName = A\n~\nSeed = 2\nName = B\n~":                       "//My set | A//Seed = 1\nName = A | B//Seed = 2\nName = B",
		"*****\nMaze: 1\nEnd: 5\n\n~\n\n*****\nMaze: 2\nEnd: 9\n\n~":                 "// | 1//Maze: 1\nEnd: 5 | 2//Maze: 2\nEnd: 9",
		"One\nAuthor: A\n~\n\nTwo\nAuthor: B\n~":                                     "// | One/A/ | Two/B/",
		"; 1\n\nAuthor: A\n~\n\n; 2\n\nAuthor: B\n~":                                 "// | 1/A/ | 2/B/",
		"Size: 1\nTitle: A\nBy: x\n~\n\nSize: 2\nTitle: B\nBy: y\n~":                 "// | A//Size: 1\nBy: x | B//Size: 2\nBy: y",
		"Author: All\n\n~\nAuthor: A\n\n~":                                           "/All/ | /A/ | //",
		"Date: 1\nBy: me\n\n~\n\nDate: 2\nBy: x\n\n~\n\nDate: 3\nBy: y":              "//Date: 1\nBy: me | //Date: 2\nBy: x | //Date: 3\nBy: y",
		"#####  easy\n#@$.#   # push\n#####\n\n##### Two\n~":                         "// | //easy\npush | ##### Two//",
		"Sheet\nname,layout,plays,solution\nA,\"~\",12,R\n":                          "// | A//plays: 12 (/R/)",
		`{"Z": ["#@$.#"], "A": {"rows": ["#@$.#"], "author": "me"}}`:                 "// | Z// | A/me/",
		`{"title": 1.50, "rows": ["#@$.#"]}` + "\n" + `{"id": 7, "rows": ["#@$.#"]}`: "// | 1.50// | 7//",
	} {
		if got := summary(mustParse(t, strings.ReplaceAll(text, "~", corridor))); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestPuzzleScriptIsReadByWhatItsObjectsDo(t *testing.T) {
	const game = `title Garden (a (nested) comment)
OBJECTS
Background ,
green
Hedge H
green brown
01010
Pond
blue
Pot
red
Bed
brown
Gardener
white
LEGEND
Player = Gardener
g = Gardener
= = Pond
# = Pot
@ = Bed
& = Pot and Bed
COLLISIONLAYERS
Background
Bed
Player,Hedge Pond, Pot
RULES
[ > Player | Pot ] -> [ > Player | > Pot ]
WINCONDITIONS
All Pot on Bed
LEVELS
(hhh
hhh)
MESSAGE Spring :(
hhhhhh
=G#@&,
HHHHHH
`
	p := mustParse(t, game)
	checkBoards(t, p, []sokoban.Board{sokoban.MustParse("######\n#@$.* \n######")}, game)
	if got := summary(p); got != "Garden// | Spring :(//" {
		t.Errorf("got %q", got)
	}
	if p.Notices != nil {
		t.Errorf("got %q", p.Notices)
	}
	for _, rule := range []string{"[ < Player | Pot ] -> [ < Player | < Pot ]", "[ > Player | Pond ] -> [ > Player | > Pond ]", ""} {
		other := mustParse(t, strings.Replace(game, "[ > Player | Pot ] -> [ > Player | > Pot ]", rule, 1))
		if len(other.Notices) != 1 || !strings.Contains(other.Notices[0].Text, "not Sokoban's") {
			t.Errorf("%s: got %q", rule, other.Notices)
		}
	}
	if _, err := Parse(strings.Replace(game, "All Pot on Bed", "No Pot", 1)); err == nil || !strings.Contains(err.Error(), "not won by") {
		t.Errorf("got %v", err)
	}
}

func TestMangledContainers(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	seeds := []string{"A: 1\n-----\n" + ell + "\n\nA: 2\n***\n" + ell}
	for _, name := range slices.Sorted(maps.Keys(containers)) {
		for _, symbols := range []string{"# @$.*+", "w.A10g+", "█ ☺■x√S"} {
			seeds = append(seeds, containers[name]([][]string{redrawn(sokoban.MustParse(ell), symbols), redrawn(sokoban.MustParse(corridor), symbols)}))
		}
	}
	const symbols = "\n\n\n  ##w,;\"[]{}:=(|1\t"
	for range 500 {
		text := seeds[r.IntN(len(seeds))]
		for range 1 + r.IntN(4) {
			at := r.IntN(len(text) + 1)
			text = text[:at] + symbols[r.IntN(len(symbols)):][:r.IntN(2)] + text[min(len(text), at+r.IntN(2)*r.IntN(12)):]
		}
		checkRead(t, strings.ToValidUTF8(text, ""))
	}
}

func TestTwoLegendsThatDoEquallyWellAreRefused(t *testing.T) {
	_, err := Parse("XXXXX\nX@*.X\nXXXXX\n\nwwwww\nwA10w\nwwwww\n")
	if unsure, ok := errors.AsType[*foreign.LegendError](err); !ok || fmt.Sprint(unsure.Readings) != "[x-walls gvgai]" {
		t.Errorf("got %v", err)
	}
}
