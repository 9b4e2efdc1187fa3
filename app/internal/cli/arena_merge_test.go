package cli

import (
	"encoding/json"
	"testing"
)

func TestArenaSmallMergesUnlessToldNotTo(t *testing.T) {
	calls := func(flags ...string) float64 {
		var got struct {
			Calls float64 `json:"calls_per_action"`
		}
		report := succeed(t, "", append([]string{"arena", "play", "--split", "A", "-n", "3", "--device", "cpu", "--json"}, flags...)...)
		if err := json.Unmarshal([]byte(report), &got); err != nil {
			t.Fatal(err)
		}
		return got.Calls
	}
	if usual, merged, apart := calls(), calls("--merge"), calls("--merge=false"); usual != merged || apart == merged {
		t.Errorf("calls an action: %v by default, %v with merging and %v without", usual, merged, apart)
	}
}
