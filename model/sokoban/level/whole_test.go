package level

import (
	"fmt"
	"strings"
	"testing"
)

func TestUnreadNamesWhatARewriteWouldLose(t *testing.T) {
	const (
		board = "#####\n#@$.#\n#####\n"
		rows  = `"rows":["#####","#@$.#","#####"]`
		slc   = `<SokobanLevels xmlns:xsi="a" xsi:schemaLocation="b"><LevelCollection MaxWidth="5">%s<Level Id="1"%s><L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>`
	)
	for text, want := range map[string]string{
		"; One\n" + board + "Author: me\n":                                   "<nil>",
		board + "Comment:\n:: shown\nComment-End:\n":                         "<nil>",
		board + ":: mine\n":                                                  ":: comment on line 4",
		"{" + rows + `,"Title":"a"}`:                                         "<nil>",
		"[{" + rows + "},\n{" + rows + "}]\n":                                "<nil>",
		"{" + rows + `,"origin":{},"status":"solved"}`:                       "<nil>",
		"{" + rows + `,"status":"needs work"}`:                               `field "status"`,
		"{" + rows + "}\n{" + rows + `,"stars":3}`:                           `field "stars"`,
		"{" + rows + "}\n{\"rows\":[\"##":                                    "could not be read: line 2",
		"[{" + rows + "}]\n[{" + rows + "}]":                                 "after the levels",
		"My levels\n{" + rows + "}":                                          "above line 2",
		"Collection: Mine\nTitle: Other\n\n; One\n" + board + "Title: One\n": `"Other" is not kept`,
		"; 17\n" + board + "Title: One\n":                                    `"17" is not kept`,
		"First,\"#####\n#@$.#\n#   #\n#####\",12\n":                          "it is a table",
		"#####  easy one\n#@$.#\n#   #\n#####\n":                             "<nil>",
		"## One\n" + board:                                                   "<nil>",
		"1 #####\n2 #@$.#\n3 #####\n":                                        "<nil>",
		"5#\n#@$.#\n5#\n":                                                    "<nil>",
		"+ + + + +\n+ * $ - +\n+ + + + +\n":                                  "legend reasoning-gym",
		"#####\n#@$ #\n#####\n":                                              "<nil>",
		"{" + rows + `,"games":[{"moves":"R","date":1}]}`:                    `"date"`,
		"{" + rows + `,"games":[{"moves":"R"}],"solution":"lrR"}`:            `"lrR" is not kept`,
		"{" + rows + `,"collection":{"title":"Mine"}}` + "\n{" + rows + `,"collection":{"title":"Yours"}}`: `"Mine" is not kept`,
		fmt.Sprintf(slc, "loose words", ""):                      `"loose words" is not kept`,
		fmt.Sprintf(slc, "<Title>A</Title><Title>B</Title>", ""): `"A" is not kept`,
		fmt.Sprintf(slc, "<?other x?>", ""):                      `"other"`,
		fmt.Sprintf(slc, "", ""):                                 "<nil>",
		fmt.Sprintf(slc, "<!-- mine -->", ""):                    "XML comment",
		fmt.Sprintf(slc, "<Solution>R</Solution>", ""):           `"Solution" on line 1`,
		fmt.Sprintf(slc, "", ` Difficulty="3" Width="5"`):        `"Difficulty"`,
	} {
		if got := fmt.Sprint(Unread(strings.NewReader(text))); !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s, want %s", text, got, want)
		}
	}
}

func TestBoxobanWouldLoseAllButTheBoards(t *testing.T) {
	for notes, want := range map[string]string{"": "<nil>", "Author: me": `"me" is not kept`, "Solution: R": "no solutions"} {
		if got := fmt.Sprint(UnreadAs(strings.NewReader("; 0\n#####\n#@$.#\n#####\n"+notes), Boxoban)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", notes, got, want)
		}
	}
}

func TestOurOwnFilesAreReadWhole(t *testing.T) {
	p, err := Parse("Collection: All\n\n; One\n#####\n#@$.#\n#####\nAuthor: me\nComment:\n:: odd\nComment-End:\n\nSolution\nR\n")
	if err != nil {
		t.Fatal(err)
	}
	p.Levels[0].Origin = &Origin{Model: "m"}
	for _, format := range []Format{XSB, SOK, SLC, JSONL} {
		var text strings.Builder
		if err := Write(&text, format, p); err != nil {
			t.Fatal(err)
		}
		if err := Unread(strings.NewReader(text.String())); err != nil {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func TestFormatForRefusesOtherFormatsByName(t *testing.T) {
	for path, want := range map[string]string{
		"a.SLC": "slc", "a.jsonl": "jsonl", "a.txt": "xsb", "a": "xsb", "pack.v2": "xsb", "my.json/a": "xsb",
		"a.json": "json", "a.XML": "XML", "a.tmx": "tiled", "a.csv": "CSV", "a.xsb.gz": "archive",
	} {
		format, err := FormatFor(path)
		if string(format) != want && (err == nil || !strings.Contains(strings.Split(err.Error(), ":")[0], want)) {
			t.Errorf("%s: got %q and %v, want %s", path, format, err, want)
		}
	}
}
