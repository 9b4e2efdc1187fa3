package cli

import (
	"io"

	"github.com/spf13/cobra"

	"unmask/model/diffusion"
	"unmask/model/files/textfile"
	"unmask/model/maze"
	"unmask/model/maze/mazenet"
)

func mazeCommand() *cobra.Command {
	cmd := group("maze", "Generate mazes, solve them by diffusion, and score the answers",
		mazeGenerateCommand(), mazeSolveCommand(), mazeEvalCommand(), mazeRoutesCommand())
	cmd.Long = cmd.Short + `.

A maze file is a CSV with the header source,question,answer,rating, or mazes typed
as lines: # is a wall, a space or a dot is open, S and G are the ends, o X or + is the path.
Ends may also be A and B, or gaps in the outer wall; and cells may be 0 and 1.
A MovingAI .map, a PNG with a pixel or a block to a cell, and a folder of any are read too.`
	return cmd
}

// readMazes reads a file or a folder, and warns of the mazes that it cannot use.
func readMazes(cmd *cobra.Command, path string, read func(io.Reader) ([]maze.Entry, error)) (entries []maze.Entry, err error) {
	var notices []textfile.Notice
	if isFolder(path) {
		entries, notices, err = maze.ReadFolder(cmd.Context(), path, flagText(cmd, "encoding"), read)
	} else {
		entries, err = readInput(cmd, path, read)
	}
	if err != nil {
		return nil, err
	}
	sayNotices(cmd, path, append(notices, maze.Notices(entries)...))
	_, problems := maze.Usable(entries)
	saySome(cmd, "skipped ", "maze", problems)
	return entries, nil
}

// mazeOutputFlags adds -o and --format, which are settled before the command runs.
func mazeOutputFlags(cmd *cobra.Command) *maze.Format {
	outputFlag(cmd)
	format := new(maze.Format)
	choiceFlag(cmd, format, "format,f", "what to write, by default text for a .txt file and otherwise csv", []maze.Format{maze.CSV, maze.Text})
	beforeRun(cmd, func() (err error) {
		if *format == "" && !wantsJSON(cmd) {
			*format, err = maze.FormatFor(outputPath(cmd))
		}
		return orFormatFlag(err)
	})
	return format
}

// mazeDecoder is the flags of the commands that run a maze model.
type mazeDecoder struct {
	model   string
	options mazenet.Options
	open    func() (*mazenet.Solver, error)
}

func mazeDecoderFlags(cmd *cobra.Command) *mazeDecoder {
	d := &mazeDecoder{model: mazenet.DefaultModel, options: mazenet.Defaults()}
	o := &d.options
	flags := cmd.Flags()
	modelFlag(cmd, &d.model)
	choiceFlag(cmd, &o.Ordering, "order", "which cells to reveal first", diffusion.Orderings())
	flags.Float64Var(&o.Threshold, "tau", o.Threshold, "each step also reveals every cell at least this probable; 0 turns that off")
	flags.IntVar(&o.Steps, "steps", o.Steps, "most steps, sharing the cells evenly (default: as many as it takes)")
	flags.Float64Var(&o.Temperature, "temperature", o.Temperature, "of the first attempt (default: take the likeliest token)")
	flags.IntVar(&o.Restarts, "restarts", o.Restarts, "further attempts at temperature 1; the shortest valid path is kept")
	flags.IntVar(&o.Rounds, "rounds", o.Rounds, "least rounds that a looped network thinks in a step")
	flags.Uint64Var(&o.Seed, "seed", o.Seed, "seed of every random choice")
	encodingFlag(cmd)
	openDevice := precisionFlags(cmd)
	d.open = func() (*mazenet.Solver, error) {
		if err := o.Check(); err != nil {
			return nil, err
		}
		device, err := openDevice()
		if err != nil {
			return nil, err
		}
		return mazenet.Open(d.model, device)
	}
	return d
}
