package level

import (
	"encoding/json"
	"encoding/xml"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/sokoban"
)

var keepingFormats = []Format{XSB, SOK, SLC, JSONL, JSON}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func written(t failer, format Format, p *Pack) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, format, p); err != nil {
		t.Fatalf("%v", err)
	}
	return text.String()
}

func checkSame(t failer, got, want *Pack, context string) {
	t.Helper()
	if got.Title != want.Title || got.Author != want.Author || got.Comment != want.Comment || len(got.Levels) != len(want.Levels) || got.Problems != nil {
		t.Fatalf("%s:\n got %q, %q, %q, %d levels, %v\nwant %q, %q, %q, %d levels", context,
			got.Title, got.Author, got.Comment, len(got.Levels), got.Problems, want.Title, want.Author, want.Comment, len(want.Levels))
	}
	for i, l := range got.Levels {
		if l.Line = want.Levels[i].Line; !reflect.DeepEqual(l, want.Levels[i]) {
			t.Fatalf("%s, level %d:\n got %#v\nwant %#v", context, i, l, want.Levels[i])
		}
	}
}

func checkRoundTrips(t failer, p *Pack) {
	t.Helper()
	for _, format := range keepingFormats {
		text := written(t, format, p)
		got, err := Parse(text)
		if err != nil {
			t.Fatalf("%s: %v\n%.2000s", format, err, text)
		}
		checkSame(t, got, p, text[:min(len(text), 1000)])
	}
}

// Text that a reader could take for something else.
var awkward = []string{
	"", "plain", "12", "Level 3", "#50 (3)", "#####", "#@$.#", "3#|#@$.#|3#", "---", "Lulu", "R", "rrrrrrrrrrrrrrrr", "; x", "> x", ":: x",
	"Title: x", "author: x", "Comment:", "Comment-End:", `\Comment:`, "Solution: lurd", "Solution:", "Saved game: x", "Solution 1/1", "Collection: x",
	`Origin: {"seed":1}`, "Url: x", "Email: x", "'quoted'", "<?xml ?>", "a & <b> \"c\" ]]>", `{"rows":1}`, "=1+1", "倉庫番", "a\tb", "# x #",
}

func anyPack(t *rapid.T) *Pack {
	word := rapid.OneOf(rapid.SampledFrom(awkward), rapid.Map(rapid.String(), func(s string) string { return oneLine(cleanText(s)) }))
	comment := rapid.Map(rapid.SliceOfN(word, 0, 4), func(lines []string) string { return cleanText(strings.Join(lines, "\n")) })
	p := &Pack{Title: word.Draw(t, "title"), Author: word.Draw(t, "author"), Comment: comment.Draw(t, "comment")}
	for range rapid.IntRange(1, 3).Draw(t, "levels") {
		width, height := rapid.IntRange(3, 6).Draw(t, "width"), rapid.IntRange(3, 6).Draw(t, "height")
		tiles := rapid.SliceOfN(rapid.SampledFrom([]sokoban.Tile{1, 1, 1, 0, 2, 3, 4, 5, 6, 7}), width*height, width*height).Draw(t, "tiles")
		tiles[rapid.IntRange(0, len(tiles)-1).Draw(t, "wall")] = sokoban.Wall
		l := Level{Board: sokoban.Board{Width: width, Height: height, Tiles: tiles}, Title: word.Draw(t, "title"), Author: word.Draw(t, "author"), Comment: comment.Draw(t, "comment")}
		for range rapid.IntRange(0, 2).Draw(t, "games") {
			l.Games = append(l.Games, Game{word.Draw(t, "title"), rapid.StringMatching(`(\[\])?[lurdLURD]{1,150}\*?`).Draw(t, "moves"), comment.Draw(t, "comment")})
		}
		if rapid.Bool().Draw(t, "generated") {
			settings, _ := json.Marshal(map[string]string{"from": word.Draw(t, "settings")})
			l.Origin = &Origin{Model: word.Draw(t, "model"), Seed: rapid.Uint64().Draw(t, "seed"), Settings: settings}
		}
		p.Levels = append(p.Levels, l)
	}
	return p
}

func TestAnyPackSurvivesEveryFormat(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	rapid.Check(t, func(t *rapid.T) {
		p := anyPack(t)
		checkRoundTrips(t, p)
		for _, format := range keepingFormats {
			if err := (Options{}).Unread(strings.NewReader(written(t, format, p)), format); err != nil {
				t.Fatalf("%v in\n%s", err, written(t, format, p))
			}
		}
		var strict struct {
			Levels []struct{} `xml:"LevelCollection>Level"`
		}
		if err := xml.Unmarshal([]byte(written(t, SLC, p)), &strict); err != nil || len(strict.Levels) != len(p.Levels) {
			t.Fatalf("a strict XML reader found %d levels: %v", len(strict.Levels), err)
		}
	})
}

var frozen = &Pack{Title: "Frozen", Author: "Unmask", Comment: "Files that every release has to open.\nUrl: https://example.org", Levels: []Level{
	{
		Board: sokoban.MustParse("#####\n#@$.#\n#####"), Title: "One push", Author: "Zoë", Comment: "Short & sweet.",
		Games:  []Game{{"Solution 1/1", "R", "The only one."}},
		Origin: &Origin{Model: "sokoban-small", ModelHash: "0123abcd", Seed: 1 << 63, Index: 7, Settings: json.RawMessage(`{"from":"#?#"}`)},
	},
	{Board: sokoban.MustParse(" ####\n##+*#\n# $?#\n#####"), Comment: "Title: not this"},
}}

func TestFrozenFiles(t *testing.T) {
	for _, format := range keepingFormats {
		path := "testdata/v1." + format.Extension()
		got, err := ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		checkSame(t, got, frozen, path)
	}
}

func TestBoxoban(t *testing.T) {
	want, _ := os.ReadFile("testdata/boxoban.txt")
	p, err := Parse(string(want))
	if err != nil {
		t.Fatal(err)
	}
	if got := written(t, Boxoban, p); got != string(want) {
		t.Errorf("got\n%s", got)
	}
	for cause, tile := range map[string]sokoban.Tile{"(*)": sokoban.BoxOnGoal, "(+)": sokoban.PlayerOnGoal, "5×3": 0} {
		odd := Level{Title: "Odd one", Board: p.Levels[0].Board.Clone()}
		if odd.Board.Tiles[11] = tile; tile == 0 {
			odd.Board = frozen.Levels[0].Board
		}
		var out strings.Builder
		err := Write(&out, Boxoban, &Pack{Levels: []Level{p.Levels[0], odd}})
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "Odd one") || out.Len() > 0 {
			t.Errorf("%s: got %v after %d bytes", cause, err, out.Len())
		}
	}
}

func TestClipboard(t *testing.T) {
	for _, l := range append(frozen.Levels, Level{Board: frozen.Levels[0].Board, Title: "Lulu"}) {
		text, err := l.Text()
		if err != nil || !strings.HasPrefix(strings.TrimSpace(text), "#") {
			t.Fatalf("got %q, %v", text, err)
		}
		checkSame(t, mustParse(t, text), &Pack{Levels: []Level{l}}, text)
	}
	for text, want := range map[string]string{"Solution 4/1\r\n3r\r\nU*\r\n\r\nlll": "rrrU", "solution: l R": "lR", "Dear Sir": ""} {
		if got, err := findMoves(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
