package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"unmask/app/internal/output"
	"unmask/canvas"
	"unmask/model/files/textfile"
	"unmask/model/nn/device"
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
func tileRequest(cmd *cobra.Command, a tiles.Alphabet, r request.Request, symbols []string) (t tiles.Request, err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains(tileFlags, f.Name) || f.Name == "sampler" && r.Sampler == request.Fast {
			err = fmt.Errorf("--%s %s is for Sokoban, and %s is a model of another game", f.Name, f.Value, r.Model)
		}
	})
	t = tiles.Request{
		Seed: r.Seed, Width: r.Width, Height: r.Height, Counts: symbols,
		Ordering: r.Ordering, Temperature: r.Temperature, Steps: r.Steps, Raw: r.Raw || r.Sampler == request.Plain,
	}
	path := flagText(cmd, "from")
	if err := cmp.Or(err, refuseZeros(cmd)); err != nil || path == "" {
		return t, err
	}
	t.Sketch, err = readInput(cmd, path, func(r io.Reader) (tiles.Grid, error) {
		text, err := tiles.ReadText(r)
		if err != nil {
			return tiles.Grid{}, err
		}
		return a.Sketch(text, flagText(cmd, "blank"))
	})
	if errors.Is(err, tiles.ErrAmbiguous) {
		err = fmt.Errorf("%w: mark those with another character and name it, as in --blank _, or say --blank '?'", err)
	}
	return t, err
}

// tileFormat is that of --format, or else the one that -o suggests: text, jsonl or png.
func tileFormat(cmd *cobra.Command) (string, error) {
	path := flagText(cmd, "output")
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

// generateTiles is generate for a model that draws grids of symbols.
func generateTiles(cmd *cobra.Command, flags request.Request, c counts, start int, openDevice func() (device.Device, error)) error {
	m, err := puzzles.OpenGenerator(flags.Model)
	if err != nil {
		return err
	}
	a := m.Alphabet()
	r, err := tileRequest(cmd, a, flags, c.symbols)
	format, misnamed := tileFormat(cmd)
	if err := cmp.Or(err, misnamed); err != nil {
		return err
	}
	d, err := openDevice()
	if err != nil {
		return err
	}
	path := flagText(cmd, "output")
	say := nowAndThen(cmd)
	made := 0
	generate := func(write func(index int, g tiles.Grid) error) error {
		return m.Generate(cmd.Context(), d, r, start, c.levels, func(index int, g tiles.Grid) error {
			made++
			if !isStandardOutput(path) {
				say("%d of %d levels", made, c.levels)
			}
			return write(index, g)
		})
	}
	if format == "text" && (textfile.IsFolder(path) || path != "" && os.IsPathSeparator(path[len(path)-1])) {
		return generate(func(index int, g tiles.Grid) error {
			return a.Save(filepath.Join(path, fmt.Sprintf("seed-%d-level-%d", r.Seed, index)), g)
		})
	}
	err = writeOutput(cmd, path, func(w io.Writer) error {
		var pictures []canvas.Captioned
		failure := generate(func(index int, g tiles.Grid) (err error) {
			switch {
			case format == "jsonl":
				return a.WriteJSON(w, g, r.Seed, index)
			case format == "png":
				scene := canvas.SymbolScene{Width: g.Width, Cells: g.Cells, Symbols: a.Symbols, Aspect: 1}
				pictures = append(pictures, canvas.Captioned{Picture: scene, Caption: strconv.Itoa(index)})
			case index == start:
				_, err = io.WriteString(w, a.Text(g))
			default:
				_, err = io.WriteString(w, "\n"+a.Text(g))
			}
			return err
		})
		if made == 0 {
			return failure
		}
		if format == "png" {
			sheet, err := canvas.Sheet(context.WithoutCancel(cmd.Context()), pictures, canvas.Page{}, canvas.Light)
			if err != nil {
				return err
			}
			return cmp.Or(png.Encode(w, sheet), output.Unfinished(failure))
		}
		return output.Unfinished(failure)
	})
	return sayKept(cmd, made, err)
}
