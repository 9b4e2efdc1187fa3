package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestAblatePoolsRunsByHowTheyWereTrained(t *testing.T) {
	trained(t, tinyRun(t, "a", "--set", "schedule=cosine")...)
	trained(t, tinyRun(t, "b", "--set", "schedule=cosine", "--seed", "2")...)
	trained(t, tinyRun(t, "c")...)
	line := func(more string) []string {
		return strings.Fields("ablate -n 2 --data levels.txt --no-repair --device cpu --json " + smallCharts + " " + more)
	}
	var got struct {
		Rows, Baselines []struct {
			Label      string
			Replicates int
			Solvable   float64
		}
	}
	if err := json.Unmarshal([]byte(succeed(t, "", line("a b c --vary schedule --baselines")...)), &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Rows) != 2 || fmt.Sprint(got.Rows[0].Label, got.Rows[0].Replicates, got.Rows[1].Label, got.Rows[1].Replicates) != "linear1cosine2" ||
		len(got.Baselines) != 3 || got.Baselines[0].Solvable != 1 {
		t.Errorf("%+v", got)
	}
	for cause, more := range map[string]string{
		"more than the seed": "a c --vary sampler", "same weights": "a a/model.safetensors --vary schedule", "name the models": "--vary schedule",
		"trained with cosine, capped": "c --vary schedule=cosine --vary weight", "maze has no setting": "--puzzle maze --seeds 2", "neither fixed": "a --model b",
	} {
		refuse(t, cause, "", line(more)...)
	}
}
