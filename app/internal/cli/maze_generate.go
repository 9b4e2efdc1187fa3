package cli

import (
	"io"

	"github.com/spf13/cobra"

	"unmask/model/maze"
)

func mazeGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make mazes, like the benchmark's or of corridors, each with a shortest path found by search",
		Example: `  unmask maze generate -n 1000 --seed 7 -o mazes.csv
  unmask maze generate --style corridors --size 21 --format text`,
		Args: cobra.NoArgs,
	}
	s := maze.Series{Style: maze.Scattered}
	choiceFlag(cmd, &s.Style, "style", "walls scattered as in the benchmark, or corridors with one way through", maze.Styles())
	cmd.Flags().IntVarP(&s.Count, "count", "n", 1, "how many mazes")
	cmd.Flags().IntVar(&s.Side, "size", maze.BenchmarkSide, "cells on a side, from 8 to 100")
	cmd.Flags().Uint64Var(&s.Seed, "seed", 1, "a maze depends only on the style, the size, the seed and its index")
	cmd.Flags().IntVar(&s.Start, "start", 0, "index of the first maze")
	solverThreadsFlag(cmd, &s.Threads)
	format := mazeOutputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return writeOutput(cmd, func(w io.Writer) error { return s.Each(cmd.Context(), maze.NewWriter(w, *format)) })
	}
	return cmd
}
