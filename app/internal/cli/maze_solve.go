package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/maze"
	"unmask/model/maze/mazenet"
)

func mazeSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Have a model mark a shortest path through each maze",
		Long: `Have a model mark a shortest path through each maze, and write the mazes back with
its answers. An answer is never corrected: a wrong one is written as it is, and named
on standard error. A maze whose goal is unreachable gets an empty answer. A CSV keeps
its own columns.

The exit status is 0 whatever the verdicts are.`,
		Example: `  unmask maze solve mazes.csv -o answers.csv
  unmask maze generate --size 16 | unmask maze solve - --format text`,
		Args: oneMazeFile,
	}
	decoder := mazeDecoderFlags(cmd)
	format := mazeOutputFlags(cmd)
	cmd.Flags().BoolVar(&decoder.options.Keep, "keep", false, "start from the cells that the file marks with o, and complete the path")
	jsonFlag(cmd, "print a JSON line for each maze, with its verdict")
	cmd.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		return spareInputs(cmd, args, func(r io.Reader) error {
			if wantsJSON(cmd) {
				return errors.New("JSON lines are no maze file")
			}
			named, _ := maze.FormatFor(outputPath(cmd)) // a wrong ending is refused next
			return maze.Unread(r, cmp.Or(*format, named, maze.CSV))
		})
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		read := maze.ReadQuestions
		if decoder.options.Keep {
			read = maze.Read
		}
		entries, err := readMazes(cmd, args[0], read)
		if err != nil {
			return err
		}
		solver, err := decoder.open()
		if err != nil {
			return err
		}
		var score maze.Score
		err = writeOutput(cmd, func(out io.Writer) error {
			write := maze.NewWriter(out, *format)
			return solver.SolveAll(cmd.Context(), entries, decoder.options, func(r mazenet.Result) error {
				e := entries[r.Index]
				e.Answer = r.Answer
				if e.Err == nil && score.Add(e.Maze, e.Answer, nil).Status != maze.Shortest {
					say(cmd, "%s: not solved: %v", e.Place(), r.Verdict)
				}
				if wantsJSON(cmd) {
					return json.NewEncoder(out).Encode(mazeLineOf(e, r))
				}
				return write(e)
			})
		})
		return sumUp(cmd, err, "%d of %d solved by a shortest path", score.ValidShortest.Count, score.ValidShortest.Of)
	}
	return cmd
}

type mazeLine struct {
	Index    int         `json:"index"`
	Source   string      `json:"source"`
	Status   maze.Status `json:"status"`
	Reason   string      `json:"reason"`
	Length   int         `json:"length"`
	Optimal  int         `json:"optimal"`
	Steps    int         `json:"steps"`
	Attempts int         `json:"attempts"`
	Rows     []string    `json:"rows,omitempty"`
}

func mazeLineOf(e maze.Entry, r mazenet.Result) mazeLine {
	if e.Err != nil {
		return mazeLine{Index: r.Index, Source: e.Source, Status: "invalid", Reason: e.Err.Error()}
	}
	v := r.Verdict
	return mazeLine{r.Index, e.Source, v.Status, v.String(), v.Marked, v.Optimal, r.Steps, r.Attempts, e.Rows(e.Answer)}
}

func mazeRoutesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "routes FILE",
		Short: "Count each maze's shortest routes, by search",
		Long:  "Count each maze's shortest routes, by search. The result is a CSV of index, length and routes;\nlength is in cells, ends included, and is 0 where the goal is unreachable.",
		Args:  oneMazeFile,
	}
	reportFlag(cmd, "csv")
	encodingFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		entries, err := readMazes(cmd, args[0], maze.ReadQuestions)
		if err != nil {
			return err
		}
		var text strings.Builder
		text.WriteString("index,length,routes\n")
		for i, e := range entries {
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			if e.Err == nil {
				fmt.Fprintf(&text, "%d,%d,%v\n", i, e.Length(), e.CountRoutes())
			}
		}
		return printResult(cmd, nil, text.String())
	}
	return cmd
}
