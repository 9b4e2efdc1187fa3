package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban/corpus"
)

func jsonObject(t *testing.T, text string) (object map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return object
}

// csvColumn returns the cells under a heading, joined by spaces.
func csvColumn(t *testing.T, path, heading string) string {
	t.Helper()
	data, _ := os.ReadFile(path)
	records, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(records) == 0 || !slices.Contains(records[0], heading) {
		t.Fatalf("%s has no column %s: %v", path, heading, err)
	}
	var cells []string
	for _, record := range records[1:] {
		cells = append(cells, record[slices.Index(records[0], heading)])
	}
	return strings.Join(cells, " ")
}

func TestEvalOfAFile(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	const levels = "#####\n#@$.#\n#####\n\n######\n#@$#.#\n######\n"
	got := jsonObject(t, succeed(t, levels, "eval", "-", "--json"))
	for key, want := range map[string]any{
		"n": 2., "solvable": .5, "solvable_within_one_wall": 1., "walls_mean": 13.5, "pushes_mean": 1., "training_copies": nil, "fixing_wall_probability": nil,
	} {
		if value, present := got[key]; !present || value != want {
			t.Errorf("%s is %v, want %v", key, value, want)
		}
	}
	if text := succeed(t, levels, "eval", "-"); !strings.Contains(text, "50.0% (9.5–90.5)") || !strings.Contains(text, "are not 10×10") {
		t.Errorf("printed:\n%s", text)
	}
	refuse(t, "no Sokoban levels", "hello", "eval", "-")
	refuse(t, "takes no model", levels, "eval", "-", "--order", "raster")
	refuse(t, "from 1 to", "", "eval", "-n", "0")
	refuse(t, "--raw", "", "eval", "--raw", "--sampler", "verified")
}

func TestRoughBoardsMeasureAlikeAsTextAndAsJSONLines(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	var text, lines string
	for i, rows := range [][]string{
		{"#####", "#@$.#", "#   #", "#####"}, {"##@##", "# $.$", "#@  #", "# ###"}, {"#####", "#   #", "# # #", "#####"}, {" #$ #", "#@ .#", "#  . ", "## ##"},
	} {
		text += fmt.Sprintf("; %d\n%s\n\n", i, strings.Join(rows, "\n"))
		line, _ := json.Marshal(map[string]any{"rows": rows})
		lines += string(line) + "\n"
	}
	fromText := jsonObject(t, succeed(t, text, "eval", "-", "--json"))
	fromLines := jsonObject(t, succeed(t, lines, "eval", "-", "--json"))
	if !reflect.DeepEqual(fromText, fromLines) || fromText["walls_mean"] != (14+11+15+9)/4. || fromText["malformed"] != .75 {
		t.Errorf("text gives\n%v\nand JSON lines\n%v", fromText, fromLines)
	}
}

func TestASavedSolutionMakesALevelSolvable(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	const level = "########\n#@$   .#\n# $   .#\n########\n"
	for saved, want := range map[string]float64{"RRRRlllldRRRR": 1, "RRRR": 0} {
		got := jsonObject(t, succeed(t, level+"\nSolution\n"+saved+"\n", "eval", "-", "--json", "--nodes", "1"))
		if got["solvable"] != want || got["unknown"] != 1-want || got["pushes_mean"] != nil {
			t.Errorf("with %s saved: %v solvable, %v unknown, %v pushes", saved, got["solvable"], got["unknown"], got["pushes_mean"])
		}
	}
}

func TestABoardThatStartsSolvedIsNoSolvableLevel(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	for _, repair := range []string{"--no-repair=false", "--no-repair"} {
		got := jsonObject(t, succeed(t, "#####\n#@$.#\n#####\n\n#####\n#@ *#\n#####\n", "eval", "-", "--json", repair))
		if got["solvable"] != .5 || got["malformed"] != .5 || got["pushes_mean"] != 1. {
			t.Errorf("got %v", got)
		}
	}
}

func TestLevelsOfAnotherKindHaveNoPublishedFigureBesideThem(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	dir := t.TempDir()
	got := jsonObject(t, succeed(t, "#####\n#@$.#\n#####\n", "eval", "-", "--json", "--charts", dir))
	svg, err := os.ReadFile(filepath.Join(dir, "jsd.svg"))
	if err != nil || len(got["yardsticks"].([]any)) > 0 || strings.Contains(string(svg), "published") {
		t.Errorf("the yardsticks are %v, or the chart has the paper's curve; %v", got["yardsticks"], err)
	}
}

// Scripts read these fields, so none may go or change its type.
func TestEvalKeepsItsFields(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	frozen, err := os.ReadFile("testdata/eval-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	got := jsonObject(t, succeed(t, "#####\n#@$.#\n#####\n\n######\n#@$#.#\n######\n", "eval", "-", "--json"))
	for key, want := range jsonObject(t, string(frozen)) {
		if value, present := got[key]; !present || reflect.TypeOf(value) != reflect.TypeOf(want) {
			t.Errorf("%s is %v, and was %v", key, value, want)
		}
	}
}

func TestEvalOfAModelIsEvalOfItsBoards(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	trained(t, tinyRun(t, "run")...)
	flags := strings.Fields("--model run -n 12 --seed 3 --raw --device cpu")
	sampled := jsonObject(t, succeed(t, "", append([]string{"eval", "--json", "--data", "levels.txt"}, flags...)...))
	boards := succeed(t, "", append([]string{"generate", "--format", "jsonl"}, flags...)...)
	read := jsonObject(t, succeed(t, boards, "eval", "-", "--json", "--data", "levels.txt"))
	for _, key := range []string{"n", "solvable", "malformed", "fixed_by_one_wall", "walls_mean", "jsd", "jsd_floor", "nearest_median"} {
		if sampled[key] != read[key] || read[key] == nil {
			t.Errorf("%s is %v for the model and %v for its boards", key, sampled[key], read[key])
		}
	}
	if own := jsonObject(t, succeed(t, "", "eval", "levels.txt", "--json", "--data", "levels.txt")); own["nearest_median"] != 0. {
		t.Errorf("the corpus is %v cells from itself", own["nearest_median"])
	}
}

func TestLikelihoodOfHeldOutLevelsAndOfAFile(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	// At this rate the model stays as it began, with nearly even odds on seven tiles.
	trained(t, tinyRun(t, "run", "--optimizer", "adamw", "--lr", "1e-12")...)
	c, err := corpus.Load(t.Context(), "levels.txt")
	if err != nil {
		t.Fatal(err)
	}
	eval := func(levels string, more ...string) map[string]any {
		return jsonObject(t, succeed(t, levels, append(strings.Fields("eval --likelihood --model run --no-repair --device cpu --json"), more...)...))
	}
	heldOut := eval("", "-n", "3", "--sampler", "plain")
	if even := float64(c.Width*c.Height) * math.Log(7); math.Abs(heldOut["nats"].(float64)/even-1) > 0.05 || heldOut["nats_interval"] == nil {
		t.Errorf("an untrained model needs %v nats, not about %.1f", heldOut["nats"], even)
	}
	const tooWide = "####################\n#@$               .#\n####################\n"
	file := eval(fmt.Sprintf("%v\n\n%v\n\n%v\n\n%s", c.Valid[0], c.Valid[1], c.Valid[2], tooWide), "-")
	if file["nats"] != heldOut["nats"] || file["nats_n"] != 3. || !strings.Contains(fmt.Sprint(file["notes"]), "leave out 1") {
		t.Errorf("the held-out levels as a file have %v nats, of %v boards, and %v as a corpus", file["nats"], file["nats_n"], heldOut["nats"])
	}
	refuse(t, "needs held-out levels", "", strings.Fields("eval --likelihood --device cpu")...)
}

func TestTheTwinTestOfAPackAgainstItself(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	tinyRun(t, "run")
	if got := jsonObject(t, succeed(t, "", strings.Fields("eval levels.txt --twin levels.txt --json")...)); got["twin_auc"] != .5 {
		t.Errorf("the AUC is %v", got["twin_auc"])
	}
	refuse(t, "at least 10", "#####\n#@$.#\n#####\n", strings.Fields("eval levels.txt --twin -")...)
}

func TestAblateOverCheckpoints(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	trained(t, tinyRun(t, "run", "--eval-every", "3")...)
	text := succeed(t, "", strings.Fields("ablate --checkpoints run/checkpoints --vary order -n 3 --data levels.txt --device cpu -o out")...)
	if !strings.Contains(text, "step 3, confidence") {
		t.Errorf("printed:\n%s", text)
	}
	if got := csvColumn(t, "out/table.csv", "training_steps"); got != "3 3 6 6 " {
		t.Errorf("the steps are %q", got)
	}
	for _, name := range strings.Fields("by_step.png by_compute.pdf walls.svg jsd.svg jsd.csv boards.png unmasking.gif results.json") {
		if info, err := os.Stat(filepath.Join("out", name)); err != nil || info.Size() == 0 {
			t.Errorf("%s: %v", name, err)
		}
	}
	succeed(t, "", "curve", "run", "--by", "steps", "-o", "curve.svg")
	for path, words := range map[string]string{"out/walls.svg": "order: random, confidence", "curve.svg": "training steps"} {
		if svg, _ := os.ReadFile(path); !strings.Contains(string(svg), words) || strings.Contains(string(svg), "published") {
			t.Errorf("%s lacks %q, or has the paper's figures for another corpus", path, words)
		}
	}
	refuse(t, "no training run", "", "curve", "out")
	refuse(t, "being varied", "", "ablate", "--order", "raster")
	refuse(t, "no setting", "", "ablate", "--tau", "0.5")
	refuse(t, "not a directory", "", "ablate", "--model", "run", "--device", "cpu", "-o", "levels.txt")
}
