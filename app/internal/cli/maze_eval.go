package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/maze"
	"unmask/model/maze/mazenet"
)

func mazeEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [FILE]",
		Short: "Score a model on a file's mazes, or on generated ones",
		Long: `Score a model on a file's mazes, or on generated ones. Shares come with 95% intervals.

  valid_shortest  the marked cells are a simple path of the optimal length
  valid           they are a simple path of any length
  exact           they equal the file's answer, among mazes that have one

A maze whose goal is unreachable counts as a failure.`,
		Example: `  unmask maze eval test.csv --json
  unmask maze eval -n 100 --size 60
  unmask maze eval answers.csv --answers`,
		Args: takes(0, 1, "one maze file or none"),
	}
	decoder := mazeDecoderFlags(cmd)
	reportFlag(cmd)
	count := cmd.Flags().IntP("count", "n", 0, "how many mazes (default: all of a file, or 100 generated)")
	side := cmd.Flags().Int("size", maze.BenchmarkSide, "side of generated mazes, from 8 to 100")
	answers := cmd.Flags().Bool("answers", false, "score the answers in the file, and run no model")
	jsonFlag(cmd, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var entries []maze.Entry
		switch {
		case cmd.Flags().Changed("count") && *count < 1:
			err = errors.New("-n has to be at least 1")
		case len(args) == 1:
			entries, err = readMazes(cmd, args[0], maze.Read)
			if *count > 0 {
				entries = entries[:min(*count, len(entries))]
			}
		case *answers:
			err = errors.New("--answers needs a file")
		default:
			entries, err = maze.Series{Side: *side, Seed: decoder.options.Seed, Count: cmp.Or(*count, 100)}.All(cmd.Context())
		}
		if err != nil {
			return err
		}
		report, err := scoreMazes(cmd, entries, decoder, *answers)
		if err != nil {
			return err
		}
		return printResult(cmd, report, mazeReportText(report))
	}
	return cmd
}

func scoreMazes(cmd *cobra.Command, entries []maze.Entry, decoder *mazeDecoder, ownAnswers bool) (mazenet.Report, error) {
	if ownAnswers {
		return mazenet.Report{Summary: maze.ScoreAnswers(entries)}, nil
	}
	solver, err := decoder.open()
	if err != nil {
		return mazenet.Report{}, err
	}
	report, err := solver.Evaluate(cmd.Context(), entries, decoder.options)
	report.Model = decoder.model
	return report, err
}

func mazeReportText(s mazenet.Report) string {
	var text strings.Builder
	line := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-16s%s\n", name, fmt.Sprintf(format, args...))
	}
	line("mazes", "%d", s.N)
	if s.Skipped > 0 {
		line("skipped", "%d unreadable", s.Skipped)
	}
	line("valid_shortest", "%v", s.Score.ValidShortest)
	line("valid", "%v", s.Score.Valid)
	if s.ExactN > 0 {
		line("exact", "%v of %d", s.Score.Exact, s.ExactN)
	}
	var findings []string
	for _, status := range slices.Sorted(maps.Keys(s.Statuses)) {
		findings = append(findings, fmt.Sprint(s.Statuses[status], " ", status))
	}
	line("verdicts", "%s", strings.Join(findings, ", "))
	line("shortest routes", "%.3g in the median maze", s.RoutesMedian)
	if s.Model != "" {
		line("model", "%s: %.1f steps and %.3f s a maze", s.Model, s.Steps, s.Seconds)
	}
	return text.String()
}
