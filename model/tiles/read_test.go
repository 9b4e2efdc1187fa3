package tiles

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func folderOf(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func texts(e *Examples) (all []string) {
	for _, g := range e.Levels {
		all = append(all, e.Text(g))
	}
	return all
}

const (
	plain = "----\n-?E-\nXXXX\n"
	airy  = "     \n o   \n  o  \nXX XX\n"
	layer = "-1,-1,-1\n-1,17,-1\n3,3,2147483651\n"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, c := range map[string]struct {
		file, text string
		want       []string
	}{
		"CRLF and a BOM":          {"a.txt", "\ufeff----\r\n-?E-\r\nXXXX\r\n\r\n", []string{plain}},
		"no last line end":        {"a.txt", "\n----\n-?E-\nXXXX", []string{plain}},
		"a stray space":           {"a.txt", "----\n-?E- \nXXXX\n", []string{plain}},
		"several levels":          {"a.txt", "; one\n" + plain + "\n" + plain + "; three\n" + plain, []string{plain, plain, plain}},
		"spaces as symbols":       {"a.txt", airy + "\n" + airy, []string{airy, airy}},
		"only rows of spaces":     {"a.txt", "   \nXXX\nXXX\nXXX\n", []string{"   \nXXX\nXXX\nXXX\n"}},
		"trimmed spaces":          {"a.txt", "\n o\n  o\nXX XX\n", []string{airy}},
		"a semicolon as a symbol": {"a.txt", "; ;\nX;X\nXXX\n", []string{"; ;\nX;X\nXXX\n"}},
		"a Tiled layer":           {"a.csv", layer, []string{layer}},
		"a layer from a map":      {"a.txt", "-1, -1, -1,\r\n-1,17,-1,\r\n3,3,2147483651\r\n", []string{layer}},
	} {
		e, err := Read(t.Context(), folderOf(t, map[string]string{c.file: c.text}))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := texts(e); !slices.Equal(got, c.want) {
			t.Errorf("%s: read as %q, want %q", name, got, c.want)
		}
	}
}

func withExamples(more map[string]string) map[string]string {
	files := map[string]string{"1.txt": plain, "2.txt": "----\n-E?-\nXXXX\n", "3.txt": "-?--\n--E-\nXX-X\n"}
	maps.Copy(files, more)
	return files
}

func TestOtherFilesAreSkippedByName(t *testing.T) {
	others := map[string]string{
		"README.md": "# Levels\n", "legend.json": `{"X": "solid"}`, "sheet.png": "\x89PNG\r\n", "empty.txt": "", "layer.csv": layer,
		"notes.txt": "These were drawn\nby hand, one\nwet afternoon.\n", "maze.txt": "#####\n#@$%#\n#####\n", "table.csv": "name,width,height\n",
	}
	e, err := Read(t.Context(), folderOf(t, withExamples(others)))
	if err != nil {
		t.Fatal(err)
	}
	if len(e.Levels) != 3 || e.String() != "- X ? E" {
		t.Errorf("%d levels in the symbols %s", len(e.Levels), e.Alphabet)
	}
	notices := fmt.Sprint(e.Notices)
	for _, want := range append(slices.Collect(maps.Keys(others)), "notes.txt: line 1", "maze.txt: line 1", "table.csv: line 1") {
		if !strings.Contains(notices, "skipped "+want) {
			t.Errorf("nothing names %s in:\n%s", want, notices)
		}
	}
}

func TestAFaultyLevelIsNamedWithItsLine(t *testing.T) {
	var many strings.Builder
	for i := range 23 {
		fmt.Fprintf(&many, "%d,%d,%d\n", 3*i, 3*i+1, 3*i+2)
	}
	for want, files := range map[string]map[string]string{
		"4.txt: line 2 has 3 symbols":  withExamples(map[string]string{"4.txt": "----\n-?E\nXXXX\n"}),
		"4.txt: line 1 has 5 symbols":  withExamples(map[string]string{"4.txt": "-- --\n-?E-\nXXXX\n"}),
		"a.txt: line 7 has 5 symbols":  {"a.txt": plain + "\n----\n-?E-\nXXXXX\n"},
		"4.txt: line 5 begins another": withExamples(map[string]string{"4.txt": plain + "\n" + plain}),
		"a.txt: line 1 has 7 symbols":  {"a.txt": "Level 1\n" + plain, "b.txt": "Level 2\n" + plain},
		"b.txt: line 2 has 4 symbols":  {"a.txt": "#####\n# o #\n#####\n", "b.txt": "#####\n# o#\n#####\n"},
		"b.csv: line 3 has 2 symbols":  {"a.csv": layer, "b.csv": "1,1,1\n1,1,1\n1,1\n"},
		`a.csv: line 22: with "64" th`: {"a.csv": many.String()},
	} {
		if _, err := Read(t.Context(), folderOf(t, files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWrittenLevelsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.SampledFrom([]Alphabet{
			{Symbols: []string{"-", "<", "?", ",", "1", "█"}}, {Symbols: []string{" ", "#"}}, {Symbols: []string{"-1", "0", "12"}, CSV: true},
		}).Draw(t, "alphabet")
		g := Grid{Width: rapid.IntRange(3, 6).Draw(t, "width"), Height: rapid.IntRange(3, 5).Draw(t, "height")}
		g.Cells = rapid.SliceOfN(rapid.Uint8Max(uint8(len(a.Symbols)-1)), g.Width*g.Height, g.Width*g.Height).Draw(t, "cells")
		var lines strings.Builder
		for i := range 2 {
			must(0, a.WriteJSON(&lines, g, 1, i))
		}
		for _, text := range []string{a.Text(g) + "\n" + a.Text(g), lines.String()} {
			back, err := a.Parse(text, "")
			if err != nil || len(back) != 2 || back[1].key() != g.key() {
				t.Fatalf("%q came back as %v, %v", text, back, err)
			}
		}
	})
}

func TestAQuestionMarkIsNeverGuessed(t *testing.T) {
	a := Alphabet{Symbols: []string{"-", "X", "?"}}
	if _, err := a.Sketch("-?-\n???\nXXX\n", ""); !errors.Is(err, ErrAmbiguous) {
		t.Errorf("a sketch with ? gave %v", err)
	}
	if g := must(a.Sketch("-?-\n___\nXXX\n", "_")); g.Count(Mask) != 3 || g.Cells[1] != 2 {
		t.Errorf("with _ for a blank: %v", g)
	}
	if g := must(a.Sketch("-?-\n???\nXXX\n", "?")); g.Count(Mask) != 4 {
		t.Errorf("with ? for a blank: %v", g)
	}
	if _, err := a.Sketch("---\n_Z_\nXXX\n", "_"); err == nil || !strings.Contains(err.Error(), `line 2: "Z"`) {
		t.Errorf("a foreign symbol gave %v", err)
	}
}

func TestHeldOutLevelsTakeNoSymbolAndNoTwinAway(t *testing.T) {
	files := map[string]string{}
	for i := range 12 {
		rare := map[bool]string{true: string(rune('a' + i)), false: "-"}[i > 1]
		text := strings.Repeat("----\n", 1+i) + "-E" + rare + "-\nXXXX\n"
		files[fmt.Sprint(i, ".txt")] = text
		files[fmt.Sprint(i, " copy.txt")] = text
	}
	e := must(Read(t.Context(), folderOf(t, files)))
	d := must(e.Split(e.Alphabet))
	if len(d.Train) != 10 || len(d.HeldOut) != 2 || max(d.HeldOut[0].Height, d.HeldOut[1].Height) != 4 {
		t.Errorf("%d levels to train on, and these held out: %v", len(d.Train), d.HeldOut)
	}
}
