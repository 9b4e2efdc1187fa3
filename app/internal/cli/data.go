package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/level"
)

func dataCommand() *cobra.Command {
	return group("data", "Download, make or check a corpus to train on", dataFetchCommand(), dataMakeCommand(), dataInfoCommand())
}

func dataFetchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fetch",
		Short: "Download the Boxoban levels",
		Long: `Download the Boxoban levels (Guez et al., Apache-2.0), check them, and print where they are.
A copy that is there already and passes the check is kept.`,
		Example: `  unmask data fetch
  unmask train --preset sokoban-small --data "$(unmask data fetch)" --out run`,
		Args: cobra.NoArgs,
	}
	var d corpus.Download
	cmd.Flags().StringVar(&d.URL, "url", corpus.BoxobanURL, "the address of the zip")
	cmd.Flags().StringVarP(&d.Path, "output", "o", "", "write to `FILE` (default: boxoban.zip in your data folder)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if d.Path == "-" {
			return errors.New("a download is checked before it is kept, so -o has to name a file")
		}
		if d.Path == "" {
			d.Path, _ = corpus.BoxobanPath()
		}
		progress := nowAndThen(cmd)
		d.Progress = func(p corpus.FetchProgress) {
			switch {
			case p.Failed != nil:
				say(cmd, "attempt %d failed (%v); trying again", p.Attempt, p.Failed)
			case p.Total > 0:
				progress("%.1f of %.1f MB", float64(p.Bytes)/1e6, float64(p.Total)/1e6)
			default:
				progress("%.1f MB", float64(p.Bytes)/1e6)
			}
		}
		c, err := d.Run(cmd.Context())
		if err != nil {
			return err
		}
		say(cmd, "%s", c.Description)
		if !c.IsBoxoban() {
			say(cmd, "warning: these are not Boxoban's published medium levels")
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), d.Path)
		return err
	}
	return cmd
}

func dataMakeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "make",
		Short: "Make a corpus of solvable levels, with no download",
		Long: `Make a corpus by reverse play: boxes are pulled off their goals in a random room, so every
level is solvable. As text, 10×10 levels are written in Boxoban's format, other sizes as XSB.

With --depth the levels are made to order, as by generate.`,
		Example: `  unmask data make -o corpus.txt
  unmask data make -n 20000 --size 12x8 --boxes 3 --seed 7 -o wide.txt
  unmask data make -n 1000 --size 8 --boxes 4 --depth 12-22 --draft random -o rooms/8.xsb`,
		Args: cobra.NoArgs,
	}
	r := corpus.DefaultRecipe()
	levelOutputFlags(cmd)
	cmd.Flags().Var(boardSize{&r.Width, &r.Height}, "size", "the side, or WIDTHxHEIGHT, walls included: 5 to 16")
	cmd.Flags().IntVarP(&r.Count, "count", "n", r.Count, "levels to make")
	cmd.Flags().IntVar(&r.Boxes, "boxes", r.Boxes, "boxes in each level: 1 to 6, or to 10 with --depth")
	cmd.Flags().Uint64Var(&r.Seed, "seed", 0, "the same seed makes the same levels")
	solverThreadsFlag(cmd, &r.Threads)
	var toOrder request.Request
	searchFlags(cmd, &toOrder)
	modelFlag(cmd, &toOrder.Model)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("depth") {
			toOrder.Seed = r.Seed
			toOrder.Width, toOrder.Height = r.Width, r.Height
			toOrder.Boxes = r.Boxes
			return writeGenerated(cmd, toOrder, request.Machine{}, 0, r.Count)
		}
		if lone := firstGiven(cmd, "budget", "on-goals", "draft", "model"); lone != "" {
			return fmt.Errorf("--%s is for levels to order: give --depth too", lone)
		}
		progress := nowAndThen(cmd)
		return writeLevels(cmd, r.Format(outputFormat(cmd)), func(add func(level.Level) error) error {
			return r.Each(cmd.Context(), add, func(made int) { progress("%d of %d levels", made, r.Count) })
		})
	}
	return cmd
}

func dataInfoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "info PATH",
		Short:   "Say what training would find in a zip, a folder or a file",
		Example: "  unmask data info my-levels/",
		Args:    takes(1, 1, "one zip, folder or file"),
	}
	levelInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := corpus.Load(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		for _, warning := range c.Warnings {
			say(cmd, "warning: %s", warning)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\nsha256 of the tiles: %s\n", c.Description, c.Hash)
		return err
	}
	return cmd
}
