package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Solve Sokoban levels",
		Long: `Solve Sokoban levels. Each level is one of:

  solved      with a solution in LURD notation, where a capital is a push
  unsolvable  proved to have no solution
  unknown     the time, memory or node budget ran out first
  invalid     malformed, with the reason

A solution has the fewest pushes where that can be proved in time. Otherwise it is the
shortest that was found, starting from the file's own if it has one, and is marked as
not proved. --fewest pushes accepts only a proof. --fewest moves gives each level its par.

If -o names a level file, such as solved.sok, it gets the levels with their solutions,
and the report goes to standard output.

The exit status is 0 whatever the verdicts are. Indexes, rows and columns count from 0.`,
		Example: `  unmask solve Microban.xsb
  unmask solve pack.xsb -o solved.sok
  unmask solve pack.sok --fewest moves
  unmask solve hard.sok --timeout 5m --memory 8000
  unmask generate -n 100 --raw | unmask solve - --repair --json`,
	}
	opt := level.SolveOptions{Budget: solver.Budget{Time: 10 * time.Second}}
	flags := cmd.Flags()
	outputFlag(cmd)
	jsonFlag(cmd, "print a JSON line for each level")
	megabytes := flags.Int32("memory", solver.DefaultMemory>>20, "memory for all searches together, in `MB`")
	flags.BoolVar(&opt.Repair, "repair", false, "for an unsolvable level, list the walls whose removal makes it solvable")
	flags.Var(secondsOrDuration(&opt.Budget.Time), "timeout", "time for each level, such as 30s or 5m; 0 is no limit")
	flags.IntVar(&opt.Budget.Nodes, "nodes", 0, "positions to expand in each search, a budget that is the same on every machine (default: no limit)")
	choiceFlag(cmd, new(string), "fewest", "what a solution has the fewest of; pushes accepts only a proof", []string{"pushes", "moves"})
	solverThreadsFlag(cmd, &opt.Threads)
	beforeRun(cmd, func() error {
		switch {
		case *megabytes < 1:
			return errors.New("--memory has to be at least 1")
		case opt.Budget.Nodes < 0 || opt.Budget.Time < 0:
			return errors.New("--nodes and --timeout cannot be negative")
		case solveWritesLevels(cmd):
			return checkWritable(cmd)
		}
		return checkReportName(cmd)
	})
	return runOnPack(cmd, func(p *level.Pack) error {
		opt.Budget.Memory = int64(*megabytes) << 20
		opt.Search = searches[flagText(cmd, "fewest")]
		return solvePack(cmd, p, opt)
	})
}

func solvePack(cmd *cobra.Command, p *level.Pack, opt level.SolveOptions) (err error) {
	counts := map[solver.Status]int{}
	var verdicts []level.Verdict
	solve := func(show printer) error {
		status := solveStatus{terminal: cmd.ErrOrStderr(), positions: make([]int64, len(p.Places())), updated: time.Now()}
		defer status.next()
		if isTerminal(status.terminal) {
			opt.Progress = status.count
		}
		return p.Solve(cmd.Context(), opt, func(v level.Verdict) error {
			counts[v.Before.Status]++
			verdicts = append(verdicts, v)
			status.next()
			return show(verdictJSON(v, opt), verdictText(v, opt)+"\n")
		})
	}
	if !solveWritesLevels(cmd) {
		err = writeReport(cmd, solve)
	} else if err = solve(printerTo(cmd, cmd.OutOrStdout())); err == nil {
		err = writePack(cmd, p.WithSolutions(verdicts))
	}
	return sumUp(cmd, err, "%d solved, %d unsolvable, %d unknown, %d invalid",
		counts[solver.Solved], counts[solver.Unsolvable], counts[solver.Unknown], counts[solver.Invalid])
}

// searches are by the value of --fewest.
var searches = map[string]solver.Search{"": solver.SolveBest, "pushes": solver.FewestPushes, "moves": solver.FewestMoves}

// solveWritesLevels reports whether -o gets the levels with their solutions, and not a report.
func solveWritesLevels(cmd *cobra.Command) bool {
	ending := textfile.Ending(outputPath(cmd))
	if wantsJSON(cmd) && strings.HasPrefix(ending, "json") {
		return false
	}
	return string(level.FormatOf(outputPath(cmd))) == ending
}

type solveLine struct {
	Index    int           `json:"index"`
	Title    string        `json:"title"`
	Status   solver.Status `json:"status"`
	Pushes   *int          `json:"pushes"`
	Moves    *int          `json:"moves"`
	Solution *string       `json:"solution"`
	Nodes    int           `json:"nodes"`
	Reason   string        `json:"reason,omitempty"`
	Proved   *bool         `json:"proved,omitempty"`

	FixingWalls    [][2]int `json:"fixing_walls,omitzero"`
	FixingPair     [][2]int `json:"fixing_pair,omitzero"`
	RepairComplete *bool    `json:"repair_complete,omitempty"`
}

func verdictJSON(v level.Verdict, opt level.SolveOptions) solveLine {
	line := solveLine{Index: v.Index, Title: v.Title, Status: v.Before.Status, Nodes: v.Before.Nodes, Reason: v.Reason}
	if line.Status == solver.Solved {
		line.Pushes = &v.Before.Pushes
		line.Moves = &v.Before.Moves
		line.Solution = &v.Before.Solution
		line.Proved = &v.Before.Proved
	}
	if opt.Repair {
		line.FixingWalls = v.Board.Coordinates(v.Fixing)
		line.RepairComplete = new(!v.Undecided)
		if len(v.Removed) == 2 {
			line.FixingPair = v.Board.Coordinates(v.Removed)
		}
	}
	return line
}

func verdictText(v level.Verdict, opt level.SolveOptions) string {
	list := func(cells []int) string {
		var words []string
		for _, at := range v.Board.Coordinates(cells) {
			words = append(words, fmt.Sprintf("[%d, %d]", at[0], at[1]))
		}
		return strings.Join(words, " ")
	}
	r := v.Before
	detail := v.Reason
	switch {
	case r.Status == solver.Solved && !r.Proved:
		detail = fmt.Sprintf("%s, %s (not proved the fewest)  %s", counted(r.Pushes, "push"), counted(r.Moves, "move"), r.Solution)
	case r.Status == solver.Solved:
		detail = fmt.Sprintf("%s, %s  %s", counted(r.Pushes, "push"), counted(r.Moves, "move"), r.Solution)
	case r.Status == solver.Unknown:
		detail = "out of budget after " + counted(r.Nodes, "position")
	case r.Status == solver.Invalid || !opt.Repair:
	case len(v.Fixing) == 1:
		detail = "remove the wall at " + list(v.Fixing)
	case len(v.Fixing) > 0:
		detail = "remove any one of the walls at " + list(v.Fixing)
	case len(v.Removed) > 0:
		detail = "remove both walls at " + list(v.Removed)
	case v.Undecided:
		detail = "no fix found"
	default:
		detail = "no one or two walls fix it"
	}
	if r.Status == solver.Unsolvable && v.Undecided {
		detail += " (the budget ran out: there may be others)"
	}
	return strings.TrimRight(fmt.Sprintf("%4d  %-16s  %-10s  %s", v.Index, v.Title, r.Status, detail), " ")
}
