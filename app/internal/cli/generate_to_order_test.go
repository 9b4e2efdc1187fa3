package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOrderedLevelsCarryTheirDepth(t *testing.T) {
	levels := succeed(t, "", "generate", "-n", "3", "--size", "8x7", "--boxes", "3", "--depth", "7-9", "--on-goals", "0", "-f", "jsonl")
	rated := strings.Split(succeed(t, levels, "rate", "-", "--json"), "\n")
	for i, line := range strings.Split(strings.TrimSpace(levels), "\n") {
		made, measured := jsonObject(t, line), jsonObject(t, rated[i])
		if depth := made["depth"].(float64); depth < 7 || depth > 9 || depth != measured["depth"] || made["depth_exact"] != true {
			t.Errorf("%s is rated as %s", line, rated[i])
		}
	}
}

func TestAnyOneFlagAsksForAnOrder(t *testing.T) {
	for _, flag := range []string{"--size=7", "--boxes=2", "--depth=6", "--model=sokoban-design", "--goals=apart", "--on-goals=0"} {
		if made := jsonObject(t, succeed(t, "", "generate", "-n", "1", "-f", "jsonl", flag)); made["depth"] == nil {
			t.Errorf("%s gives %v", flag, made)
		}
	}
}

func TestAFlagThatIsOffChoosesNothing(t *testing.T) {
	plain := strings.Fields("generate -n 1 --sampler plain --steps 8 --device cpu")
	if succeed(t, "", plain...) != succeed(t, "", append(plain, "--rising=false")...) {
		t.Error("--rising=false changes the levels")
	}
}

func TestARunThatFallsShortKeepsItsLevelsAndFails(t *testing.T) {
	t.Chdir(t.TempDir())
	args := strings.Fields("generate --difficulty 0-3 --boxes 1 --size 5 --draft random --budget 20 -n 60 -o few.jsonl")
	refuse(t, "no more different levels", "", args...)
	refuse(t, "no more different levels", "", args...)
	first, _ := os.ReadFile("few.jsonl")
	second, _ := os.ReadFile("few.partial.jsonl")
	line, _, _ := strings.Cut(string(first), "\n")
	if string(first) != string(second) || strings.Count(line, `"pushes":`) != 1 || strings.Count(line, `"difficulty":`) != 1 {
		t.Errorf("kept\n%s\nand then\n%s", first, second)
	}
}

func TestARisingPackUsesItsModelAndASlotIsMadeAlone(t *testing.T) {
	args := strings.Fields("generate -n 3 --rising --difficulty 3-25 -f jsonl")
	pack := strings.SplitAfter(succeed(t, "", args...), "\n")
	if slot := succeed(t, "", append(args, "--slot", "2")...); slot != pack[1] {
		t.Errorf("slot 2 is\n%s\nand the second level\n%s", slot, pack[1])
	}
	refuse(t, "absent", "", append(args, "--model", "absent")...)
}

func TestBadOrdersNameTheCause(t *testing.T) {
	for cause, flags := range map[string]string{
		"--raw is for levels like Boxoban's": "--boxes 3 --raw",
		"not 0":                              "--boxes 0",
		"from 5 to 24, not 25":               "--size 25x8",
		"a range such as":                    "--depth deep",
		"the best reached was depth":         "--size 5 --boxes 2 --depth 40 --budget 200",
		"sokoban-small makes levels like":    "--size 8 --model sokoban-small",
	} {
		refuse(t, cause, "", append([]string{"generate"}, strings.Fields(flags)...)...)
	}
}

// goalsInARow is the share of the levels in an XSB text whose three goals stand side by side.
func goalsInARow(t *testing.T, xsb string) float64 {
	t.Helper()
	lines, inRow := strings.Split(strings.TrimSpace(succeed(t, xsb, "convert", "-", "-f", "jsonl")), "\n"), 0.0
	goals := strings.NewReplacer("*", ".", "+", ".")
	for _, line := range lines {
		var across string
		down := make([]byte, 20*20)
		for y, row := range jsonObject(t, line)["rows"].([]any) {
			across += row.(string) + "\n"
			for x, tile := range []byte(row.(string)) {
				down[20*x+y] = tile
			}
		}
		if strings.Contains(goals.Replace(across+string(down)), "...") {
			inRow++
		}
	}
	return inRow / float64(len(lines))
}

func TestFineTuningCarriesAPacksLook(t *testing.T) {
	dir := t.TempDir()
	sketch := "???????\n???????\n???????\n??...??\n???????\n???????\n???????\n"
	pack := succeed(t, sketch, "generate", "-n", "40", "--from", "-", "--boxes", "3", "--depth", "5", "--draft", "random")
	if err := os.WriteFile(filepath.Join(dir, "pack.xsb"), []byte(pack), 0o600); err != nil {
		t.Fatal(err)
	}
	run := filepath.Join(dir, "mine")
	m := trained(t, "train", "--from", "sokoban-design", "--data", filepath.Join(dir, "pack.xsb"), "--out", run, "--device", "cpu",
		"--steps", "100", "--batch", "16", "--warmup", "5", "--eval-every", "100", "--eval-samples", "1")
	if !strings.Contains(string(m.Config), `"learned_from_search":true`) {
		t.Errorf("the model does not say that it learned from a search: %s", m.Config)
	}
	order := []string{"generate", "-n", "30", "--size", "7", "--boxes", "3", "--depth", "5"}
	before, after := goalsInARow(t, succeed(t, "", order...)), goalsInARow(t, succeed(t, "", append(order, "--model", run)...))
	t.Logf("goals in a row: %.0f%% before, %.0f%% after", 100*before, 100*after)
	if after < 0.9 || after-before < 0.2 { // people often put goals in a row, so the shipped model does too
		t.Fail()
	}
}
