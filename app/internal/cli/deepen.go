package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/level"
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
	}
	r := request.Request{Model: design.DefaultModel}
	var machine request.Machine
	cmd.Flags().IntVar(&r.Changes, "changes", design.DefaultChanges, "the most cells to change in a level")
	cmd.Flags().IntVar(&r.Budget, "budget", 0, "the most rooms to evaluate in each of four tries (default: a second or so)")
	modelFlag(cmd, &r.Model)
	seedFlag(cmd, &r.Seed)
	solverThreadsFlag(cmd, &machine.Threads)
	levelOutputFlags(cmd)
	beforeRun(cmd, func() error {
		if r.Changes < 0 {
			return errors.New("--changes cannot be negative")
		}
		return refuseZeros(cmd)
	})
	return runOnPack(cmd, func(p *level.Pack) error {
		ctx := cmd.Context()
		g, err := generate.Open(ctx, r, machine)
		if err != nil {
			return err
		}
		defer g.Close()
		deepened := 0
		for i, l := range p.Levels {
			switch d, err := edit.Deepest(ctx, g, l, r); {
			case ctx.Err() != nil:
				p.Levels = p.Levels[:i]
				return savePack(cmd, p, ctx.Err())
			case err != nil:
				say(cmd, "%s is left as it was: %v", l.Name(i), err)
			default:
				say(cmd, "%s: depth %d to %d, %s changed", l.Name(i), d.Before, d.Depth, counted(len(d.Changed), "cell"))
				p.Levels[i] = d.Level
				deepened++
			}
		}
		return sumUp(cmd, writePack(cmd, p), "%d of %s deepened", deepened, counted(len(p.Levels), "level"))
	})
}
