package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func ratings(t *testing.T, levels string) (lines []rateLine) {
	t.Helper()
	for text := range strings.Lines(succeed(t, levels, "rate", "-", "--json")) {
		var line rateLine
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestRateGivesEveryLevelALine(t *testing.T) {
	got := ratings(t, "; Hall\n\n######\n#@$ .#\n#  ###\n######\n\n; Stuck\n\n#####\n#$@.#\n#####\n\n; No goal\n\n#####\n#@$ #\n#####\n")
	if len(got) != 3 || got[0].Title != "Hall" || *got[0].Depth != 1 || !got[0].DepthExact || *got[0].UnusedFloor != 2.0/6 ||
		got[1].Difficulty != nil || got[1].Status != "unsolvable" || got[2].Index != 2 || got[2].Reasons[0] != "1 box but 0 goals" {
		t.Errorf("got %+v", got)
	}
}

func TestGenerateARisingPack(t *testing.T) {
	got, last := ratings(t, succeed(t, "", "generate", "-n", "5", "--difficulty", "10-50", "--rising")), 10.0
	for _, line := range got {
		if *line.Difficulty < last || *line.Difficulty > 50 {
			t.Errorf("%v follows %v", *line.Difficulty, last)
		}
		last = *line.Difficulty
	}
	if len(got) != 5 || last < 44 {
		t.Errorf("%d levels rise to %v", len(got), last)
	}
	refuse(t, "such as 10-90", "", "generate", "--difficulty", "hard")
	refuse(t, "one or the other", "", "generate", "--difficulty", "10-20", "--depth", "5")
	refuse(t, "--start", "", "generate", "--rising", "--start", "3")
	refuse(t, "--raw", "", "generate", "--difficulty", "10-20", "--raw")
}
