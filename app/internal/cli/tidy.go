package cli

import (
	"github.com/spf13/cobra"

	"unmask/model/sokoban/level"
	"unmask/model/sokoban/tidy"
)

func tidyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tidy FILE",
		Short: "Take out the walls that a level does not need",
		Long: `Take out the outer walls that touch no floor. Each level plays as it did, and every
saved game stays as it was.

--fill also walls up unreachable floor, dead floor and boxes that never have to move,
decoys too. The fewest pushes stay the same, but par and difficulty may not. A saved game
that walked where a wall now stands is rerouted, and one that pushed there is dropped and named.

-o may name FILE itself only if all of it can be read.`,
		Example: `  unmask tidy pack.sok -o tidy.sok
  unmask generate -n 20 | unmask tidy - --fill`,
	}
	var threads int
	levelOutputFlags(cmd)
	fill := cmd.Flags().Bool("fill", false, "also wall up needless floor and boxes")
	solverThreadsFlag(cmd, &threads)
	cmd.PersistentPreRunE = spareLevels
	return runOnPack(cmd, func(p *level.Pack) error {
		mode := tidy.Trim
		if *fill {
			mode = tidy.Fill
		}
		var total tidy.Result
		changed := 0
		err := tidy.Levels(cmd.Context(), p.Levels, mode, threads, func(i int, r tidy.Result) error {
			for _, game := range r.Dropped {
				say(cmd, "warning: %s: dropped the saved game %q, which does not fit the tidy level", r.Level.Name(i), game)
			}
			if r.Spared != "" {
				say(cmd, "note: %s: %s", r.Level.Name(i), r.Spared)
			}
			total.Add(r)
			if r.Changed {
				p.Levels[i] = r.Level
				changed++
			}
			return nil
		})
		if err != nil {
			return err
		}
		return sumUp(cmd, writePack(cmd, p), "%d of %s changed: %s", changed, counted(len(p.Levels), "level"), total.Summary())
	})
}
