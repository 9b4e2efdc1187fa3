package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const onePush = "; One\n#####\n#@$.#\n#####\n"

// inFolder moves to a new folder with files, given as names and contents in turn.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Setenv("UNMASK_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		put(t, files[i], files[i+1])
	}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func contents(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestNoCommandReplacesItsInput(t *testing.T) {
	const damaged, mazes = `{"rows":["#####","#@$.#","#####"]}` + "\n{\"rows\":[\"##", "id,question\n1,S# G\n"
	for _, c := range []struct{ command, file, text string }{
		{"solve in", "in", onePush},
		{"eval in", "in", onePush},
		{"generate --from in", "in", onePush},
		{"convert in", "in", damaged},
		{"convert in", "in", onePush + ":: mine\n"},
		{"convert screens", "screens/screen.1", onePush},
		{"maze solve mazes", "mazes/a.txt", "S.\n#G\n"},
		{"eval --data in", "in", onePush},
		{"eval --data corpus", "corpus/train/a.txt", onePush},
		{"generate --model in", "in", "weights"},
		{"generate --model run", "run/model.safetensors", "weights"},
		{"eval --model run --json", "run/metrics.jsonl", "log"},
		{"curve run", "run/checkpoints/step-0000001.safetensors", "weights"},
		{"maze solve in --json", "in", mazes},
		{"maze solve in --format text", "in", mazes},
		{"maze solve in", "in", "SG\n\nS.\n"},
		{"maze solve - --model in", "in", "weights"},
		{"maze eval in", "in", mazes},
		{"maze routes in", "in", mazes},
		{"arena play --levels in", "in", "levels"},
	} {
		inFolder(t, c.file, c.text, "sub/other", "")
		if err := errors.Join(os.Symlink(c.file, "soft"), os.Link(c.file, "hard")); err != nil {
			t.Fatal(err)
		}
		absolute, _ := filepath.Abs(c.file)
		for _, output := range []string{c.file, absolute, "sub/../" + c.file, "soft", "hard"} {
			refuse(t, "would replace", "", append(strings.Fields(c.command), "-o", output)...)
			if contents(output) != c.text {
				t.Errorf("%s -o %s changed the file", c.command, output)
			}
		}
	}
}

func TestRedirectedInputIsSpared(t *testing.T) {
	inFolder(t, "in", onePush)
	in, err := os.Open("in")
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	if status := Run(t.Context(), strings.Fields("solve - -o in"), Env{Stdin: in, Stdout: io.Discard, Stderr: io.Discard}); status != 1 || contents("in") != onePush {
		t.Errorf("status %d, and the file holds %q", status, contents("in"))
	}
}

func TestInterruptedInputReplacesNothing(t *testing.T) {
	inFolder(t, "out", "old")
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	status := Run(ctx, strings.Fields("convert - -o out"), Env{Stdin: strings.NewReader(onePush), Stdout: io.Discard, Stderr: io.Discard})
	if status != statusInterrupted || contents("out") != "old" {
		t.Errorf("status %d, and the file holds %q", status, contents("out"))
	}
}

func TestHarmlessOutputsAreWritten(t *testing.T) {
	inFolder(t, "in", onePush, "mazes.csv", "id,question,answer,notes\n17,S# G,TODO,by Friday\n", "sokoban-small", "old", "corpus/report.txt", "old")
	succeed(t, "", strings.Fields("data make -n 20 --size 6 --boxes 1 -o corpus/a.txt")...)
	for _, c := range []struct{ command, output, want string }{
		{"convert in --format jsonl", "in", `"title":"One"`},
		{"maze solve mazes.csv --device cpu", "mazes.csv", "id,question,answer,notes\n17,S# G,S#oG,by Friday\n"},
		{"generate -n 1 --raw --sampler plain --steps 1 --device cpu", "sokoban-small", "####"},
		{"eval in --data corpus", "corpus/report.txt", "Solvable"},
		{"convert in", "pack.v2", "; One"},
		{"convert in --format slc", "pack.xml", "<L>"},
		{"solve in --json", "out.json", `"pushes":1`},
		{"solve in", "out.txt", "1 push, 1 move "},
		{"maze solve mazes.csv --json --device cpu", "out.jsonl", `"shortest"`},
		{"maze routes mazes.csv", "routes.csv", "0,3,1"},
		{"data make -n 1", "made.slc", "<L>"},
		{"data make -n 1", "made.txt", "; 0\n##########\n"},
	} {
		if succeed(t, "", append(strings.Fields(c.command), "-o", c.output)...); !strings.Contains(contents(c.output), c.want) {
			t.Errorf("%s wrote %q", c.command, contents(c.output))
		}
	}
}

func TestEndingsOfOtherFormatsAreRefused(t *testing.T) {
	inFolder(t)
	for command, format := range map[string]string{
		"convert - -o pack.csv":       "CSV",
		"convert - -o pack.XML":       "XML",
		"generate -o pack.tsx":        "Tiled",
		"generate -o m.safetensors":   "model",
		"data make -o corpus.zip":     "archive",
		"maze generate -o mazes.json": "JSON",
		"maze solve - -o mazes.xsb":   "Sokoban",
	} {
		refuse(t, format, onePush, strings.Fields(command)...)
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("wrote %v", left)
	}
	for command, warns := range map[string]bool{"rate - -o a.json": true, "solve - -o b.json --json": false} {
		if got := run(t, onePush, strings.Fields(command)...); got.status != 0 || strings.Contains(got.stderr, "is the name of") != warns {
			t.Errorf("%s: %+v", command, got)
		}
	}
}
