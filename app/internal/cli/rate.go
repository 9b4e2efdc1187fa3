package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

func rateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate FILE",
		Short: "Rate how hard people find levels, from 0 to 100",
		Long: `Rate how hard people find levels, from 0 to 100, with the reasons. A rating is
the same however the level is turned or mirrored. A level too large to search gets
an estimate, marked ~. Depth is the fewest runs of pushes of one box that solve it.

` + difficulty.Accuracy + `

The exit status is 0 whatever the ratings are. Indexes count from 0.`,
		Example: `  unmask rate Microban.xsb
  unmask rate pack.sok --json | jq .difficulty`,
	}
	var threads int
	reportFlag(cmd)
	jsonFlag(cmd, "print a JSON line for each level")
	solverThreadsFlag(cmd, &threads)
	return runOnPack(cmd, func(p *level.Pack) error {
		lines, levels := linesToRate(p)
		var rated, estimates int
		err := writeReport(cmd, func(show printer) error {
			return difficulty.RateAll(cmd.Context(), levels, threads, func(i int, r difficulty.Rating) error {
				if r.Rated() {
					rated++
				}
				if r.Estimate {
					estimates++
				}
				line := lines[i].with(r)
				return show(line, line.text(r))
			})
		})
		return sumUp(cmd, err, "%d of %s rated, %d by estimate", rated, counted(len(levels), "level"), estimates)
	})
}

type rateLine struct {
	Index       int           `json:"index"`
	Title       string        `json:"title"`
	Status      solver.Status `json:"status"`
	Difficulty  *float64      `json:"difficulty"`
	Estimate    bool          `json:"estimate"`
	Depth       *int          `json:"depth"`
	DepthExact  bool          `json:"depth_exact"`
	UnusedFloor *float64      `json:"unused_floor"`
	Reasons     []string      `json:"reasons"`
}

// linesToRate has a line for each level of the file. One that could not be read has an empty board.
func linesToRate(p *level.Pack) (lines []rateLine, levels []level.Level) {
	for i, place := range p.Places() {
		line := rateLine{Index: i, Title: place.Title}
		if place.Lost != nil {
			line.Reasons = []string{place.Lost.Error()}
		} else if err := place.Board.Validate(); err != nil {
			line.Reasons = []string{err.Error()}
		}
		lines = append(lines, line)
		levels = append(levels, *place.Level)
	}
	return lines, levels
}

func (line rateLine) with(r difficulty.Rating) rateLine {
	line.Status = r.Status
	line.Estimate = r.Estimate
	line.DepthExact = r.DepthExact
	if r.Rated() {
		line.Difficulty = &r.Difficulty
		line.Depth = &r.Depth
		line.Reasons = r.Reasons
	}
	switch r.Status {
	case solver.Solved:
		line.UnusedFloor = &r.UnusedFloor
	case solver.Unsolvable:
		line.Reasons = []string{"it has no solution"}
	}
	return line
}

func (line rateLine) text(r difficulty.Rating) string {
	verdict := string(r.Status)
	if r.Rated() {
		verdict = fmt.Sprintf("%4s %-8s  depth %s", r.Figure(), r.Word(), r.DepthFigure())
	}
	return fmt.Sprintf("%4d  %-16s  %-24s  %s\n", line.Index, line.Title, verdict, strings.Join(line.Reasons, "; "))
}
