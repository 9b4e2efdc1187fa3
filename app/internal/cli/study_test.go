package cli

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"unmask/model/maze/mazenet"
	"unmask/model/nn/device"
	"unmask/model/study"
)

func TestAStudyReplacesTheEarlierOneAndNothingElse(t *testing.T) {
	const study = "ablate --puzzle maze --data mazes.txt --vary tau=0.9 --device cpu -o out " + smallCharts
	const released = `{"rows":[],"settings":{"program":"unmask 0.1.0"}`
	for results, stale := range map[string][]string{
		released + "}": {"jsd.csv", "walls.png", "walls.svg", "walls.pdf"},
		released + `,"files":["results.json","newer.svg","../mazes.txt"]}`: {"newer.svg"},
	} {
		inFolder(t, "mazes.txt", "S.\n#G\n", "out/results.json", results, "out/solvable.svg", "mine")
		for _, name := range stale {
			put(t, filepath.Join("out", name), "old")
		}
		succeed(t, "", strings.Fields(study)...)
		var saved struct{ Files []string }
		err := json.Unmarshal([]byte(contents("out/results.json")), &saved)
		left, _ := os.ReadDir("out")
		if err != nil || len(left) != len(saved.Files)+1 || contents("out/solvable.svg") != "mine" || contents("mazes.txt") == "" {
			t.Errorf("after %s the folder holds %v, and lists %v: %v", results, left, saved.Files, err)
		}
	}
	for _, own := range []string{"out/table.csv", "out/results.json", "out/valid.pdf"} {
		inFolder(t, "mazes.txt", "S.\n#G\n", own, "{}")
		refuse(t, filepath.FromSlash(own)+" would be replaced", "", strings.Fields(study)...)
		if left, _ := os.ReadDir("out"); len(left) != 1 || contents(own) != "{}" {
			t.Errorf("beside %s: %v", own, left)
		}
	}
}

func TestAnInterruptedStudyIsSavedBesideAFinishedOne(t *testing.T) {
	const finished = `{"rows":[],"settings":{"program":"unmask 0.1.0"}}`
	inFolder(t, "out/results.json", finished, "mazes.txt", strings.Repeat("S.\n#G\n\n", 5))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s := study.Study{Puzzle: mazenet.Study, Options: study.Choices{study.DataOption: "mazes.txt"}, Vary: []study.Variation{{Axis: "tau", Values: []string{"0.9", "0.99"}}}}
	s.Device = func() (device.Device, error) { return device.OnCPU(1) }
	cmd := new(cobra.Command)
	cmd.SetContext(ctx)
	cmd.SetErr(new(strings.Builder))

	r, err := study.Run(ctx, s, func(r *study.Result) {
		if r.Rows[0].N > 0 {
			interrupt()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if err := saveStudy(cmd, r, "out"); err != nil {
		t.Fatal(err)
	}
	saved := contents("out/comparison-1/results.json")
	if contents("out/results.json") != finished || !strings.Contains(saved, `"complete":false`) || !strings.Contains(saved, "Stopped early, with 2 of 10 mazes") {
		t.Errorf("saved %s", saved)
	}
}
