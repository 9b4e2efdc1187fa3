package window

import "testing"

func TestComparingMazes(t *testing.T) {
	h, v := openCompare(t)
	h.tap("Mazes")
	h.set("Vary", "Threshold τ")
	h.set("Values", "0.9, 0.999")
	h.set("Sample size", "1")
	h.tap("Compare")
	h.settle()
	h.sees("Valid and shortest")
	h.sees("52.4%")
	if rows := v.results.result.Rows; len(rows) != 2 || len(rows[0].Boards[0].Rows) != 30 {
		t.Errorf("compared %v", rows)
	}
}
