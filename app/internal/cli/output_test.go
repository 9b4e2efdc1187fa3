package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"unmask/app/internal/output"
	"unmask/model/files/safefile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

func TestNoFileIsReplacedWithAnotherKind(t *testing.T) {
	inFolder(t, "in.xsb", onePush, "maze.txt", "#####\n#S G#\n#####\n")
	// Those on one line make the same kind of file.
	kinds := [][]string{
		{"convert in.xsb", "convert in.xsb -f slc", "convert in.xsb -f jsonl", "convert in.xsb -f json", "data make -n 2"},
		{"convert in.xsb -f puzzlescript"},
		{"convert in.xsb -f png", "convert in.xsb -f svg"},
		{"maze generate -n 2 --size 9", "maze generate -n 2 --size 9 -f text"},
		{"arena levels --split W -n 1"},
		{"weights average sokoban-small sokoban-small"},
		{"rate in.xsb", "rate in.xsb --json", "solve in.xsb --repair", "solve in.xsb --json", "maze routes maze.txt"},
	}
	reports := len(kinds) - 1
	made := map[string]string{}
	for _, commands := range kinds {
		for _, command := range commands {
			put(t, "made", "")
			succeed(t, "", strings.Fields(command+" -o made")...)
			made[command] = contents("made")
		}
	}
	for i, olds := range kinds {
		for _, old := range olds {
			for j, news := range kinds {
				if i == reports && j != reports {
					continue
				}
				put(t, "out", made[old])
				err := output.Write("out", safefile.Bytes("", []byte(made[news[0]])).Write)
				if i == j && err != nil || i != j && (err == nil || contents("out") != made[old]) {
					t.Errorf("%s over %s: %v", news[0], old, err)
				}
			}
		}
	}
	refuse(t, "maze.txt holds mazes", "", "convert", "in.xsb", "-o", "maze.txt")
	if got := contents("out.new"); got != made["convert in.xsb -f puzzlescript"] {
		t.Errorf("the first refused results are not beside the file: %.40q", got)
	}
}

func TestReportsAreRefusedTheNameOfAPack(t *testing.T) {
	inFolder(t, "pack.sok", onePush, "data.csv", "a,b\n")
	for _, name := range []string{"pack.sok", "new.xsb", "data.csv"} {
		before := contents(name)
		refuse(t, "is the name of", onePush, "rate", "-", "-o", name)
		if contents(name) != before {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestFinishedLevelsAreKeptAndReplaceNothing(t *testing.T) {
	inFolder(t)
	miss := errors.New("no more")
	fallShort := func(path string, failure error, levels int) {
		t.Helper()
		cmd := &cobra.Command{SilenceErrors: true, SilenceUsage: true}
		levelOutputFlags(cmd)
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			return writeLevels(cmd, outputFormat(cmd), func(add func(level.Level) error) error {
				for range levels {
					_ = add(level.Level{Board: sokoban.MustParse("#####\n#@$.#\n#####")})
				}
				if errors.Is(failure, context.Canceled) {
					interrupt()
				}
				return failure
			})
		}
		cmd.SetArgs([]string{"-o", path})
		cmd.SetErr(io.Discard)
		if err := cmd.ExecuteContext(ctx); !errors.Is(err, failure) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	for _, ending := range []string{".sok", ".slc", ".json"} {
		fallShort("a"+ending, miss, 0)
		fallShort("a"+ending, miss, 3)
		fallShort("a"+ending, context.Canceled, 2)
		fallShort("a"+ending, miss, 1)
		for name, want := range map[string]int{"a": 3, "a.partial": 2, "a.partial-2": 1} {
			if p, err := level.ReadFile(name + ending); err != nil || len(p.Levels) != want || p.Problems != nil {
				t.Errorf("%s%s: %+v, %v", name, ending, p, err)
			}
		}
	}
	fallShort("a.tmx", miss, 3)
	fallShort("a.tmx", context.Canceled, 2)
	fallShort("a.png", context.Canceled, 2)
	for _, name := range []string{"a-003.tmx", "a.partial-002.tmx", "a.png"} {
		if _, err := os.Stat(name); err != nil {
			t.Error(err)
		}
	}
}

func TestALostLevelFailsTheCommandAndCostsNoOther(t *testing.T) {
	const sound = `{"rows":["#####","#@$.#","#####"]}` + "\n"
	inFolder(t, "in.jsonl", sound+`{"rows":["##`+"\n"+sound, "full.sok", onePush)
	for _, command := range []string{"convert in.jsonl", "convert in.jsonl -o new.sok", "tidy in.jsonl -o full.sok", "convert in.jsonl -f tiled -o maps", "convert in.jsonl -f puzzlescript"} {
		refuse(t, "1 of 3 levels could not be read", "", strings.Fields(command)...)
	}
	if contents("full.sok") != onePush || strings.Count(contents("new.sok"), "@") != 2 || strings.Count(contents("full.partial.sok"), "@") != 2 {
		t.Errorf("got %q and %q", contents("full.sok"), contents("new.sok"))
	}
}

func TestJSONKeepsItsParThroughAConversionInPlace(t *testing.T) {
	inFolder(t, "in.xsb", onePush)
	succeed(t, "", "convert", "in.xsb", "-o", "pack.json")
	succeed(t, "", "convert", "pack.json", "-o", "pack.json")
	if got := succeed(t, "", "convert", "pack.json", "-f", "puzzlescript", "--rate=false"); !strings.Contains(got, "(par 1, difficulty 0)") {
		t.Errorf("%s gave %s", contents("pack.json"), got)
	}
}

func TestAFileThatCannotBeWrittenIsRefusedBeforeTheWork(t *testing.T) {
	inFolder(t, "in", onePush)
	for _, command := range []string{
		"solve in -o no/a.sok", "deepen in -o no/a.sok", "generate -n 1 --size 5 --boxes 1 -o no/a.html", "tidy in -f tiled -o no/a.zip",
		"arena play --split W -n 10 --player policy -o no/a.txt", "eval in --charts charts -o no/a.txt",
	} {
		got := run(t, "", strings.Fields(command)...)
		if got.status != 1 || got.stdout != "" || !strings.HasPrefix(got.stderr, "unmask: cannot write no/a.") {
			t.Errorf("%s: %+v", command, got)
		}
	}
	refuse(t, "missing", "", "convert", "missing", "-o", "a.sok")
	if left, _ := os.ReadDir("."); len(left) != 1 {
		t.Errorf("the checks left %v", left)
	}
}
