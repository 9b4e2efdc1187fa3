package cli

import (
	"github.com/spf13/cobra"

	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

func evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [FILE]",
		Short: "Measure a level file, or a model's boards",
		Long: `Measure the levels in FILE, or without it a model's boards: how many are solvable
or a wall or two from it, how closely they follow the corpus, and how hard they are.

A model's boards are those of generate --raw with the same flags, so the sampler is
refined unless you name another. The paper's protocol is --sampler plain.

A --model of another puzzle gets that puzzle's figures, as in ablate. One of the tiles
preset is measured against its examples, beside a Markov chain: patterns, tile counts
and copies, but not whether its levels can be played.`,
		Example: `  unmask eval levels.xsb
  unmask eval mine.sok --twin microban.sok
  unmask eval held-out.txt --likelihood --model runs/mine
  unmask eval -n 1000 --sampler plain --charts figures
  unmask eval -n 10000 --model runs/mine --data boxoban.zip --json`,
		Args: takes(0, 1, "one level file or none"),
	}
	read := studyFlags(cmd)
	reportFlag(cmd)
	jsonFlag(cmd, "print one JSON object")
	folder := cmd.Flags().String("charts", "", "also save the charts and tables in `DIR`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := read(studyOfModels(flagText(cmd, "model")))
		if err != nil {
			return err
		}
		if len(args) == 1 {
			s.Fixed[study.FileAxis] = args[0]
		} else if _, given := s.Fixed[study.SamplerAxis]; !given && s.Puzzle == studies.Boards {
			s.Fixed[study.SamplerAxis] = "refined"
		}
		r, err := runStudyInto(cmd, s, *folder)
		if err != nil {
			return err
		}
		return printResult(cmd, r.FlatJSON(), studyText(r, r.Details(), r.JSDCurves()))
	}
	return cmd
}
