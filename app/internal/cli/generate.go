package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"unmask/model/nn/device"
	"unmask/model/puzzles"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
)

func generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Generate Sokoban levels",
		Long: `Generate Sokoban levels, all solvable and all different. There are two generators.

Levels to order have the size, boxes, depth or difficulty, and look that you ask
for: sokoban-design draws them, and a search judges them. Any flag marked "to
order" chooses this generator.

Otherwise levels are like Boxoban's, 10×10 with four boxes: sokoban-small draws a
board, which is solved, repaired by removing a wall, or drawn again. With --raw
the boards are the model's alone, failures and repeats included.

With a --model of the tiles preset, levels are of that model's game, in its symbols
and of any --size. Nothing checks that they can be played.

The same seed and flags give the same levels, and --start splits a job across
machines. A run that falls short keeps what it made, and fails.`,
		Example: `  unmask generate --size 8x8 --boxes 4 --depth 12 -o pack.sok
  unmask generate --size 9x9 --symmetry mirror --goals together
  unmask generate -n 30 --rising --difficulty 3-70 -o pack.sok
  unmask generate --like mine.sok -o more.sok
  unmask generate -n 20 --seed 7 --min-pushes 22
  unmask generate -n 1000 --start 3000 --raw --sampler plain --format jsonl
  unmask generate --from sketch.xsb               # ? marks a cell to fill
  unmask generate --from level.xsb --variation 0.3
  unmask generate --model runs/my-game --size 300x14 --count M=1 -o levels/`,
		Args: cobra.NoArgs,
	}
	g := generation{count: counts{levels: 10}, openDevice: precisionFlags(cmd)}
	flags := cmd.Flags()
	flags.VarP(&g.count, "count", "n", "how many levels; with a tiles model, SYMBOL=N also fixes how many of a symbol each has")
	flags.IntVar(&g.start, "start", 0, "the index of the first")
	flags.StringVar(&g.from, "from", "", "complete the level in `FILE`, where ? is a cell to fill")
	flags.StringVar(&g.blank, "blank", "", "with a tiles model: the `SYMBOL` that marks a cell to fill, in place of ?")
	flags.StringVar(&g.like, "like", "", "to order: first learn the look, sizes and depths of the levels in `FILE`")
	flags.BoolVar(&g.rising, "rising", false, "to order: a pack that climbs through --difficulty (default "+design.UsualRange.String()+"), with an easier level now and then")
	flags.IntVar(&g.slot, "slot", 0, "with --rising: only the level at this place of the pack, from 1")
	flags.String("reveals", "", "also write each cell's reveal step and probabilities to a CSV `FILE`")
	commonFlags(cmd, &g.request)
	designFlags(cmd, &g.request)
	searchFlags(cmd, &g.request)
	boxobanFlags(cmd, &g.request)
	levelInputFlags(cmd)
	levelOutputFlags(cmd)
	cmd.PreRunE = nil // each game checks -o against its own formats
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if puzzles.OfModel(g.request.Model).Open != nil {
			return g.tiles(cmd)
		}
		return g.sokoban(cmd)
	}
	return cmd
}

// generation holds the flags of generate.
type generation struct {
	request           request.Request
	count             counts
	start, slot       int
	rising            bool
	from, blank, like string
	openDevice        func() (device.Device, error)
}

func (g generation) sokoban(cmd *cobra.Command) (err error) {
	r := g.request
	n := g.count.levels
	switch misnamed := checkLevelOutput(cmd); {
	case misnamed != nil:
		return misnamed
	case g.count.symbols != nil || cmd.Flags().Changed("blank"):
		return errors.New("--blank and --count SYMBOL=N need a --model that the tiles preset has trained")
	case g.rising && g.start != 0:
		return errors.New("a rising pack is made whole: --start does not go with --rising, but --slot makes one of its levels")
	case cmd.Flags().Changed("slot") && (!g.rising || g.slot < 1 || g.slot > n):
		return fmt.Errorf("--slot goes with --rising, and is from 1 to the pack's length, %d", n)
	case g.rising:
		r.Rising = n
	}
	if g.slot > 0 {
		g.start = g.slot - 1
		n = 1
	}
	r.Distributions = flagText(cmd, "reveals") != ""
	if r.From, err = readSketch(cmd, g.from); err != nil {
		return err
	}
	if g.like != "" {
		p, err := readPack(cmd, g.like, levelOptions(cmd))
		if err != nil {
			return err
		}
		for _, l := range p.Levels {
			r.Like = append(r.Like, l.Board)
		}
	}
	return writeGenerated(cmd, r, request.Machine{Device: g.openDevice}, g.start, n)
}

// writeGenerated makes levels, and writes them as -o and --format say.
func writeGenerated(cmd *cobra.Command, r request.Request, m request.Machine, start, n int) error {
	kind, err := generate.Choose(r)
	if err := cmp.Or(refuseZeros(cmd), err); err != nil {
		return err
	}
	if cmd.Flags().Changed("precision") && !kind.Takes("device") {
		return fmt.Errorf("--precision has no use for levels %s, which are made on the CPU", kind.Name)
	}
	progress := nowAndThen(cmd)
	m.Threads, _ = cmd.Flags().GetInt("threads")
	m.Learning = func(done float64) { progress("learning the pack: %.0f%%", 100*done) }
	g, err := generate.Open(cmd.Context(), r, m)
	if err != nil {
		return err
	}
	defer g.Close()
	var tally sample.Tally
	err = withReveals(cmd, func(record func(sample.Sample) error) error {
		return writeLevels(cmd, outputFormat(cmd), func(add func(level.Level) error) error {
			return generate.Run(cmd.Context(), g, r, start, n, func(s sample.Sample) error {
				if s.Miss != nil {
					return nil
				}
				tally.Add(s)
				if !isStandardOutput(outputPath(cmd)) {
					progress("%d of %d levels", tally.Boards, n)
				}
				return cmp.Or(add(s.Level()), record(s))
			})
		})
	})
	fellShort := errors.As(err, new(*generate.ShortError)) && tally.Boards > 0
	if err == nil || fellShort {
		say(cmd, "%s", tally.Summary(r.Raw))
	}
	return err
}

// readSketch reads the one board of --from, if that is given.
func readSketch(cmd *cobra.Command, path string) ([]string, error) {
	if path == "" {
		return nil, nil
	}
	options := levelOptions(cmd)
	options.Sketch = true
	p, err := readPack(cmd, path, options)
	if err != nil {
		return nil, err
	}
	if len(p.Levels) != 1 {
		return nil, fmt.Errorf("%s holds %d levels, and --from takes one", inputName(path), len(p.Levels))
	}
	return p.Levels[0].Board.Rows(), nil
}
