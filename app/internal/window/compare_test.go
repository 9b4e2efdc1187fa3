package window

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"unmask/model/compare"
)

// openCompare shows the view without waiting for its first look.
func openCompare(t *testing.T) (*harness, *compareView) {
	h := newHarness(t)
	v := show[*compareView](h.shell)
	if !v.job.running() {
		t.Fatal("the view opens empty")
	}
	v.job.drop()
	return h, v
}

func TestThePapersAblationInOneClick(t *testing.T) {
	h, v := openCompare(t)
	h.set("Vary", "Steps")
	h.set("Temperature", "0.3")
	h.set("Sample size", "1")
	h.tap("Run the paper's ablation")
	h.settle()
	for _, words := range []string{"published, confidence", "81.5", "77.4%"} {
		h.sees(words)
	}
	if rows := v.results.result.Rows; len(rows) != 2 || rows[1].Choices["order"] != "confidence" || rows[1].Choices["temperature"] != "1" {
		t.Errorf("compared %v", rows)
	}

	h.tap("Charts")
	svg := h.willSave("walls.svg")
	h.tap("Export this chart")
	csv := h.willSave("table.csv")
	h.menu("Export the table…")
	h.settle()
	h.fileHolds(svg, "Wall count", "order: random, confidence")
	h.fileHolds(csv, "solvable_low", "setting_seed", "\nconfidence,measured,confidence,1,")
}

func TestTwoAxesFillInAndStop(t *testing.T) {
	h, v := openCompare(t)
	h.set("And vary", "Steps")
	h.set("Values", "1, lots")
	h.tap("Compare")
	if problem := h.settleProblem(); !strings.Contains(problem, `whole number from 0 to 10000, not "lots"`) {
		t.Errorf("the error is %q", problem)
	}
	h.set("Values", "1 2")
	h.set("Sample size", "100,000")
	h.tap("Compare")
	h.until("every sample has boards", func() bool { return v.results.result != nil && v.results.result.Rows[3].N > 0 })
	h.tap("Stop")
	h.settle()
	h.sees("confidence, steps 2")
	h.sees("Stopped")
}

func TestEvaluatingAFileAndExportingAll(t *testing.T) {
	h, v := openCompare(t)
	path := filepath.Join(t.TempDir(), "mine.xsb")
	if err := os.WriteFile(path, []byte("#####\n#@$.#\n#####\n\n######\n#@$#.#\n######\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	h.dropped(path)
	h.settle()
	h.sees("50.0% (9.5–90.5)")
	h.tap("All figures")
	h.sees("Fixed by two walls")

	folder := t.TempDir()
	h.answer = folder
	h.tap("Export all…")
	h.settle()
	h.fileHolds(filepath.Join(folder, "comparison-1", "pushes.svg"), "mine.xsb, mean 1.0")

	h.set("Vary", noAxis)
	h.set("Steps", "1")
	h.set("Sample size", "2")
	h.menu("Evaluate the model")
	h.settle()
	if row := v.results.result.Rows[0]; row.N != 2 || row.Choices[compare.FileAxis] != "" {
		t.Errorf("evaluated %d of %v", row.N, row.Choices)
	}
}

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
