package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
)

func deepenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deepen FILE",
		Short: "Make levels deeper by changing a few cells",
		Long: `Make each level deeper by changing a few of its cells. Depth is the fewest turns that
solve a level, a turn being any run of pushes of one box.

A level keeps its title, author, notes and number of boxes, and gets a new solution.
One that cannot be deepened is passed on as it was, and named.`,
		Example: `  unmask deepen pack.sok -o deeper.sok
  unmask deepen level.xsb --changes 3`,
		Args: oneLevelFile,
	}
	r := request.Request{Model: design.DefaultModel}
	var machine request.Machine
	cmd.Flags().IntVar(&r.Changes, "changes", design.DefaultChanges, "the most cells to change in a level")
	cmd.Flags().IntVar(&r.Budget, "budget", 0, "the most rooms to evaluate in each of four tries (default: a second or so)")
	modelFlag(cmd, &r.Model)
	seedFlag(cmd, &r.Seed)
	solverThreadsFlag(cmd, &machine.Threads)
	encodingFlag(cmd)
	_, format := levelOutputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := refuseZeros(cmd); err != nil {
			return err
		}
		if r.Changes < 0 {
			return errors.New("--changes cannot be negative")
		}
		ctx := cmd.Context()
		p, err := readPack(cmd, args[0])
		if err != nil {
			return err
		}
		g, err := generate.Open(ctx, r, machine)
		if err != nil {
			return err
		}
		defer g.Close()
		deepened := 0
		for i, l := range p.Levels {
			d, err := edit.Deepest(ctx, g, l, r)
			switch {
			case ctx.Err() != nil && i == 0:
				return ctx.Err()
			case ctx.Err() != nil:
				p.Levels = p.Levels[:i]
				return cmp.Or(savePack(cmd, *format, p, ctx.Err()), ctx.Err())
			case err != nil:
				cmd.PrintErrf("%s is left as it was: %v\n", l.Name(i), err)
			default:
				cmd.PrintErrf("%s: depth %d to %d, %s changed\n", l.Name(i), d.Before, d.Depth, counted(len(d.Changed), "cell"))
				p.Levels[i] = d.Level
				deepened++
			}
		}
		if err := writePack(cmd, p); err != nil {
			return err
		}
		cmd.PrintErrf("%d of %s deepened\n", deepened, counted(len(p.Levels), "level"))
		return nil
	}
	return cmd
}
