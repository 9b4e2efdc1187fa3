package cli

import (
	"strings"
	"testing"
)

func TestAblateMazes(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "", "maze", "generate", "-n", "10", "--size", "8", "-o", "mazes.csv")
	flags := []string{"--device", "cpu", "--json", "--order", "random", "--tau", "0", "--steps", "2"}
	rows := jsonObject(t, succeed(t, "", append(strings.Fields("ablate --puzzle maze --data mazes.csv --vary restarts=0,1 "+smallCharts), flags...)...))["rows"].([]any)
	want := jsonObject(t, succeed(t, "", append(strings.Fields("maze eval mazes.csv --restarts 1"), flags...)...))
	for _, key := range []string{"n", "valid_shortest", "valid", "exact"} {
		if got := rows[1].(map[string]any)[key]; got != want[key] || got == nil {
			t.Errorf("%s is %v, and maze eval says %v", key, got, want[key])
		}
	}
	if got := csvColumn(t, "ablation/table.csv", "restarts"); got != "0 1" {
		t.Errorf("the restarts are %q", got)
	}
}
