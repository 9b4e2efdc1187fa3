package maze

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// drawn reads a file, and spells its mazes and errors on one line.
func drawn(text string) string {
	entries, err := Read(strings.NewReader(text))
	if err != nil {
		return "refused: " + err.Error()
	}
	var parts []string
	for _, e := range entries {
		if e.Err != nil {
			parts = append(parts, e.Err.Error())
		} else {
			parts = append(parts, strings.ReplaceAll(strings.TrimSpace(e.Text(e.Answer)), "\n", "/"))
		}
	}
	return strings.Join(parts, " | ")
}

const fixtureMazes = "oS#./o##./oo../#G#. | S#./ooG | S./.G"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	same := func(s string) string { return s }
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	prefix := func(p string) func(string) string { return func(s string) string { return p + s } }
	for name, save := range map[string]func(string) string{
		"clean":            same,
		"BOM":              prefix("\ufeff"),
		"CRLF":             replace("\n", "\r\n"),
		"CR":               replace("\n", "\r"),
		"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
		"semicolons":         replace(",", ";"),
		"tabs":               replace(",", "\t"),
		"upper case":         strings.ToUpper,
		"lower case":         strings.ToLower,
		"a title":            prefix("My mazes, as of Tuesday\n\n"),
		"a separator hint":   prefix("sep=,\n"),
		"empty rows":         replace("6\n", "6\n\n,,,\n", "\n\n", "\n\n\n \n"),
		"a spaced header":    replace("source,question", `"Source", Question `),
		"two files together": replace("6\n", "6\nsource,question,answer,rating\n"),
	} {
		for _, file := range []string{"mazes.csv", "mazes.txt"} {
			if got := drawn(save(fixture(t, file))); got != fixtureMazes {
				t.Errorf("%s with %s: got %s", file, name, got)
			}
		}
	}
}

func TestOtherLayouts(t *testing.T) {
	folded := "S" + strings.Repeat(" ", 62) + "G"
	long := "S" + strings.Repeat(" ", 15*15-2) + "G"
	large := strings.ReplaceAll(strings.TrimSpace(Empty(15).Text(nil)), "\n", "/")
	square := "S......./" + strings.Repeat("......../", 6) + ".......G"
	for text, want := range map[string]string{
		"id,answer,question\n7,So G,S  G\n":    "So/.G",
		"question\nS  G\n":                     "S./.G",
		"no header," + folded + ",,\n":         square,
		folded + "\n":                          square,
		"S..G":                                 "S..G",
		"S\n###.\n  G":                         "S.../###./..G.",
		"   \nS#G\n   \n":                      ".../S#G/...",
		"Maze one\nS#\n.E\nMaze two\nS.\n#G\n": "S#/.G | S./#G",
		"\tS█\n\t_G":                           "S#/.G",
		"  S.#  \n  #.G \n":                    "S.#/#.G",
		"S . #\n# . G\n":                       "S.#/#.G",
		"S # #\n# # G\n":                       "S.#.#/#.#.G",
		"S,,#\n,,\n#,,G\n":                     "S.#/.../#.G",
		"S\t.\t#\n#\t.\tG\n":                   "S.#/#.G",
		"S.#\n\n#.G\n\n\n\nS#\n\n.G\n\n":       "S.#/#.G | S#/.G",
		"S.G\n\nSG\n":                          "S.G | SG",
		long + "\n" + long:                     large + " | " + large,
		"question,answer\nS# G,So G":           "So/.G",
	} {
		if got := drawn(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "refused: no maze found",
		"name,size\nfirst,12\n":                 "refused: no maze found",
		"PK\x03\x04":                            "refused: this is a zip",
		"S..\n...":                              "one start S and one goal G, and this has 1 and 0",
		"S..\n#x#\n..G":                         "'x' in row 2",
		"question\nS  G\nS G\n":                 "S./.G | line 3: question: its 3 cells do not make a square",
		"question,answer\nS  G,S# G\nS #G,\n":   "line 2: answer: its walls or ends differ from the question's | S./#G",
		"question\nS \"G\nS  G\n":               `line 2: bare " in non-quoted-field | S./.G`,
		"SG\n\nS.\n\nGS":                        "SG | line 3: a maze needs",
		"SG" + strings.Repeat("#", MaxSide):     "a side may be from 1 to 512",
		"SG" + strings.Repeat("\n#", 5*MaxSide): "more rows than the limit of 512",
		"question\n" + strings.Repeat(",", 1e5): "columns",
	} {
		if got := drawn(text); !strings.Contains(got, want) {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

func TestWritersKeepTheirFormats(t *testing.T) {
	entries, err := ReadFile("testdata/mazes.csv")
	if err != nil {
		t.Fatal(err)
	}
	for format, name := range map[Format]string{CSV: "mazes.csv", Text: "mazes.txt"} {
		if got := written(t, format, entries); got != fixture(t, name) {
			t.Errorf("%s: got\n%s", format, got)
		}
	}
}

func written(t *testing.T, format Format, entries []Entry) string {
	t.Helper()
	var out strings.Builder
	write := NewWriter(&out, format)
	for _, e := range entries {
		if err := write(e); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func TestFormulasStayTextAndBadRowsStayPut(t *testing.T) {
	entries, err := Read(strings.NewReader("source,question,rating\n=1+1,S  G,-3\nbad,@SUM(A1),+x\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got := written(t, CSV, entries); !strings.HasSuffix(got, "\n'=1+1,S  G,,-3\nbad,'@SUM(A1),,'+x\n") {
		t.Errorf("got\n%s", got)
	}
}

// Whatever is read is a valid maze, and comes back the same from a CSV.
func FuzzRead(f *testing.F) {
	f.Add("S,,#\n#,,G\n")
	f.Add("  S . #\n\n  # . G\n\n")
	f.Add(fixture(f, "mazes.csv"))
	f.Add(fixture(f, "mazes.txt"))
	f.Add("title\nQuestion;Answer\n\"S#\n G\";x\n")
	f.Add(" \n  S\n\nG.s\n#█é\n")
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := Read(strings.NewReader(text))
		if err != nil {
			return
		}
		mazes, _ := Usable(entries)
		for i, e := range mazes {
			if err := e.Validate(); err != nil {
				t.Fatal(err)
			}
			e.Check(e.Answer)
			mazes[i].Source, mazes[i].Rating = "", ""
		}
		again, err := Read(strings.NewReader(written(t, CSV, mazes)))
		if err != nil || len(again) != len(mazes) {
			t.Fatalf("%d mazes of %d came back, error %v", len(again), len(mazes), err)
		}
		for i, e := range mazes {
			if !e.Equal(again[i].Maze) || !e.Same(e.Answer, again[i].Answer) {
				t.Fatalf("maze %d changed", i)
			}
		}
	})
}
