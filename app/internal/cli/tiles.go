package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"unmask/app/internal/output"
	"unmask/canvas"
	"unmask/model/files/textfile"
	"unmask/model/puzzles"
	"unmask/model/sokoban/generate/request"
	"unmask/model/tiles"
)

// counts is generate's --count: a number of levels or, for a game of tiles, how many of a symbol each has.
type counts struct {
	levels  int
	symbols []string
}

func (c *counts) Type() string   { return "N" }
func (c *counts) String() string { return strconv.Itoa(c.levels) }

func (c *counts) Set(text string) (err error) {
	if strings.Contains(text, "=") {
		c.symbols = append(c.symbols, text)
	} else if c.levels, err = strconv.Atoi(text); err != nil {
		return errors.New("give a number of levels, or SYMBOL=NUMBER")
	}
	return nil
}

var tileFlags = strings.Fields("model count start seed size from blank order temperature steps raw sampler output format encoding device threads precision")

// tileRequest takes from generate's flags those that have a meaning in any game, and refuses the rest.
func (g generation) tileRequest(cmd *cobra.Command, a tiles.Alphabet) (t tiles.Request, err error) {
	r := g.request
	cmd.Flags().Visit(func(f *pflag.Flag) {
		fast := f.Name == "sampler" && r.Sampler == request.Fast
		if fast || !slices.Contains(tileFlags, f.Name) {
			err = fmt.Errorf("--%s %s is for Sokoban, and %s is a model of another game", f.Name, f.Value, r.Model)
		}
	})
	t = tiles.Request{
		Seed: r.Seed, Width: r.Width, Height: r.Height, Counts: g.count.symbols,
		Ordering: r.Ordering, Temperature: r.Temperature, Steps: r.Steps, Raw: r.Raw || r.Sampler == request.Plain,
	}
	if err := cmp.Or(err, refuseZeros(cmd)); err != nil || g.from == "" {
		return t, err
	}
	t.Sketch, err = readInput(cmd, g.from, func(r io.Reader) (tiles.Grid, error) {
		text, err := tiles.ReadText(r)
		if err != nil {
			return tiles.Grid{}, err
		}
		return a.Sketch(text, g.blank)
	})
	if errors.Is(err, tiles.ErrAmbiguous) {
		err = fmt.Errorf("%w: mark those with another character and name it, as in --blank _, or say --blank '?'", err)
	}
	return t, err
}

// tileFormat is that of --format, or else the one that -o suggests: text, jsonl or png.
func tileFormat(cmd *cobra.Command) (string, error) {
	path := outputPath(cmd)
	switch format := flagText(cmd, "format"); {
	case format == "jsonl" || format == "png":
		return format, nil
	case format != "":
		return "", fmt.Errorf("--format %s is for Sokoban: this game's levels are written as its examples were, or as jsonl or png", format)
	case output.NamesLevels(path):
		return "", fmt.Errorf("%s is a name for Sokoban levels: use .txt, .csv, .jsonl, .png or a folder", path)
	}
	if ending := textfile.Ending(path); ending == "jsonl" || ending == "png" {
		return ending, nil
	}
	return "text", textfile.CheckEnding(path, "csv")
}

// tiles is generate for a model that draws grids of symbols.
func (g generation) tiles(cmd *cobra.Command) error {
	m, err := puzzles.OpenGenerator(g.request.Model)
	if err != nil {
		return err
	}
	a := m.Alphabet()
	r, err := g.tileRequest(cmd, a)
	format, misnamed := tileFormat(cmd)
	if err := cmp.Or(err, misnamed); err != nil {
		return err
	}
	d, err := g.openDevice()
	if err != nil {
		return err
	}
	path := outputPath(cmd)
	progress := nowAndThen(cmd)
	made := 0
	generate := func(write func(index int, grid tiles.Grid) error) error {
		return m.Generate(cmd.Context(), d, r, g.start, g.count.levels, func(index int, grid tiles.Grid) error {
			made++
			if !isStandardOutput(path) {
				progress("%d of %d levels", made, g.count.levels)
			}
			return write(index, grid)
		})
	}
	namesFolder := textfile.IsFolder(path) || strings.HasSuffix(filepath.ToSlash(path), "/")
	if format == "text" && namesFolder {
		return generate(func(index int, grid tiles.Grid) error {
			return a.Save(filepath.Join(path, fmt.Sprintf("seed-%d-level-%d", r.Seed, index)), grid)
		})
	}
	return sayKept(cmd, "level", writeOutput(cmd, func(w io.Writer) error {
		var pictures []canvas.Captioned
		failure := generate(func(index int, grid tiles.Grid) (err error) {
			switch {
			case format == "jsonl":
				return a.WriteJSON(w, grid, r.Seed, index)
			case format == "png":
				scene := canvas.SymbolScene{Width: grid.Width, Cells: grid.Cells, Symbols: a.Symbols, Aspect: 1}
				pictures = append(pictures, canvas.Captioned{Picture: scene, Caption: strconv.Itoa(index)})
			case index == g.start:
				_, err = io.WriteString(w, a.Text(grid))
			default:
				_, err = io.WriteString(w, "\n"+a.Text(grid))
			}
			return err
		})
		return output.Finish(made, failure, func() error {
			if pictures == nil {
				return nil
			}
			return canvas.WriteSheet(context.WithoutCancel(cmd.Context()), w, pictures, canvas.Page{}, canvas.Light)
		})
	}))
}
