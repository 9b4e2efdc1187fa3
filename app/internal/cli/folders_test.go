package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFoldersAreReadInNumericOrderAndSayWhatIsSkipped(t *testing.T) {
	inFolder(t, "in/screen.10", "######\n#@$ .#\n######\n", "in/screen.2", "XXXXX\nX@*.X\nXXXXX\n", "in/README.md", onePush, "in/notes", "words", "in/.hidden", onePush)
	got := run(t, "", "solve", "in", "--json")
	first, second, _ := strings.Cut(got.stdout, "\n")
	if !strings.Contains(first, `"screen.2"`) || !strings.Contains(second, `"pushes":2`) || strings.Count(got.stdout, "\n") != 2 {
		t.Errorf("got %+v", got)
	}
	for _, command := range []string{"convert in", "data info in"} {
		got := run(t, "", strings.Fields(command)...)
		if got.status != 0 || !strings.Contains(got.stderr, "skipped README.md: it is documentation") || !strings.Contains(got.stderr, "skipped notes: no Sokoban levels") {
			t.Errorf("%s: %+v", command, got)
		}
	}
	refuse(t, "no file in the folder could be read", "", "maze", "routes", "in")
}

func TestAFolderOfMazesKeepsEveryColumn(t *testing.T) {
	inFolder(t, "in/1.csv", "id,question\n7,S# G\n", "in/2.csv", "question,note,id\nS #G,hi,8\n", "in/3.txt", "SG\n")
	const want = "source,question,answer,rating,id,note\n1,S# G,S#oG,,7,\n2,S #G,So#G,,8,hi\n3,\"SG\n\",\"SG\n\",,,\n"
	if got := succeed(t, "", "maze", "solve", "in", "--device", "cpu"); got != want {
		t.Errorf("got %q", got)
	}
}

func TestValIsHeldOutAndTheRestIsNamed(t *testing.T) {
	inFolder(t, "in/train/a.txt", onePush, "in/val/a.txt", onePush+"\n"+onePush, "in/test/a.txt", onePush)
	if got := run(t, "", "data", "info", "in"); !strings.Contains(got.stdout, "1 training and 2 held-out") || !strings.Contains(got.stderr, "skipped test/a.txt") {
		t.Errorf("got %+v", got)
	}
}

func TestLegendSettlesWhatARefusalNames(t *testing.T) {
	const theirs, legend = "WWWWWW\nWPB.TW\nWWWWWW\n", "wall=W,floor=.,player=P,box=B,goal=T"
	refuse(t, "--legend '"+legend+"'", theirs, "convert", "-")
	if got := succeed(t, theirs, "convert", "-", "--legend", legend); !strings.Contains(got, "#@$ .#") {
		t.Errorf("got %s", got)
	}
	inFolder(t, "in", theirs)
	refuse(t, "would be replaced by the usual ones", "", "convert", "in", "--legend", legend, "-o", "in")
}

func TestTiledGoesToAFolder(t *testing.T) {
	inFolder(t)
	refuse(t, "give -o a folder", onePush, "convert", "-", "-f", "tiled")
	for command, want := range map[string]string{
		"data make -n 2 -f tiled -o a":     "level-001.tmx level-002.tmx unmask-tiles.png",
		"data make -n 2 -o b/pack.tmx":     "pack-001.tmx pack-002.tmx unmask-tiles.png",
		"data make -n 1 -o c/only.tmx":     "only.tmx unmask-tiles.png",
		"data make -n 2 -f tiled -o d.zip": "",
	} {
		args := strings.Fields(command)
		succeed(t, "", args...)
		folder := args[len(args)-1][:1]
		files, _ := filepath.Glob(folder + "/*")
		if got := strings.ReplaceAll(filepath.ToSlash(strings.Join(files, " ")), folder+"/", ""); got != want {
			t.Errorf("%s wrote %s", command, got)
		}
	}
	if !strings.HasPrefix(contents("d.zip"), "PK") {
		t.Error("d.zip is no zip")
	}
}
