package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/export"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Write a level file in another format, or as a game",
		Long: `Write a level file, or a folder of them, in another format.

  xsb, sok, slc, jsonl, json   keep titles, authors, notes and solutions
  html                         a game in one web page
  puzzlescript                 a game for the PuzzleScript editor
  tiled, tiled-json            a map for each level, in the folder that -o names
  pddl                         a planning problem for each level, likewise
  npy                          a NumPy array of the boards
  png, svg                     a contact sheet

The games, the maps and json get each level's par and difficulty.

If a level cannot be read, the others are written, replace no file, and the status is 1.
-o may name FILE itself only if all of it can be read.`,
		Example: `  unmask convert pack.sok -o game.html
  unmask convert Microban.slc --format xsb
  unmask convert screens/ -o pack.json
  unmask convert pack.sok --format tiled -o maps
  unmask convert theirs.txt --legend wall=W,player=P,box=B,goal=T
  unmask convert pack.sok --format jsonl | jq -r .title`,
	}
	levelOutputFlags(cmd)
	cmd.Flags().Bool("rate", true, fmt.Sprintf("search for par and difficulty; more than %d levels are rated only if this is given", export.MostRated))
	cmd.PersistentPreRunE = spareLevels
	return runOnPack(cmd, func(p *level.Pack) error { return writePack(cmd, p) })
}
