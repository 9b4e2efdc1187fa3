package cli

import (
	"os"
	"strings"
	"testing"
)

func TestAblateDraftersAndBudgets(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "", strings.Fields("ablate --puzzle design --size 7 --boxes 2 -n 2 --vary draft --vary budget=30,60")...)
	if drafts, budgets := csvColumn(t, "ablation/table.csv", "draft"), csvColumn(t, "ablation/table.csv", "budget"); drafts != "model model random random" || budgets != "30 60 30 60" {
		t.Errorf("the rows are %q at %q", drafts, budgets)
	}
	chart, err := os.ReadFile("ablation/depth_by_cpu.svg")
	for _, words := range []string{"CPU seconds a level", ">model<", ">random<", "7x7"} {
		if !strings.Contains(string(chart), words) {
			t.Errorf("the chart lacks %q (%v)", words, err)
		}
	}
}
