package cli

import (
	"cmp"
	"encoding/csv"
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/generate/sample"
)

func TestRevealsRebuildTheBoard(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, flags := range []string{"--raw --sampler plain --order confidence --steps 8", "--steps 8"} {
		args := strings.Fields("generate -n 1 --start 3 --format boxoban --device cpu " + flags)
		board := succeed(t, "", append(args, "--reveals", "reveals.csv")...)
		text, _ := os.ReadFile("reveals.csv")
		rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
		if err != nil || board != succeed(t, "", args...) {
			t.Fatalf("%s: %v, or another board", flags, err)
		}
		rebuilt, drawn := []byte(strings.Repeat("##########\n", 10)), 0
		for _, row := range rows[1:] {
			number := func(column int) float64 {
				x, _ := strconv.ParseFloat(row[column], 64)
				return x
			}
			tile, sum := slices.Index(rows[0], "p_"+row[4]), 0.0
			if row[5] == "true" {
				rebuilt[int(11*number(2)+number(3))] = "# @$.*+"[tile-7]
			}
			if row[tile] == "" {
				continue
			}
			for column := 7; column < len(row); column++ {
				sum += number(column)
			}
			if drawn++; row[0] != "3" || number(1) > 7 || row[tile] != row[6] || math.Abs(sum-1) > 1e-5 {
				t.Errorf("%s: %v", flags, row)
			}
		}
		if drawn != 64 || !strings.Contains(board, string(rebuilt)) {
			t.Errorf("%s: %d cells give\n%sand not\n%s", flags, drawn, rebuilt, board)
		}
	}
	refuse(t, "same place", "", strings.Fields("generate -o new.txt --reveals ./new.txt --device cpu")...)
	refuse(t, "--reveals reveals.csv would replace", "", strings.Fields("generate --from reveals.csv --reveals reveals.csv")...)
}

func TestUnfinishedRevealsAreKeptAndNamed(t *testing.T) {
	inFolder(t, "reveals.csv", "earlier")
	var said strings.Builder
	cmd := new(cobra.Command)
	cmd.SetContext(t.Context())
	cmd.SetErr(&said)
	cmd.Flags().String("reveals", "reveals.csv", "")
	miss := errors.New("no more")
	err := withReveals(cmd, func(record func(sample.Sample) error) error { return cmp.Or(record(sample.Sample{}), miss) })
	if !errors.Is(err, miss) || contents("reveals.csv") != "earlier" || !strings.Contains(said.String(), "reveals.partial.csv") {
		t.Errorf("%v, after %q", err, said.String())
	}
}
