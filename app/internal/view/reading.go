package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/files/textfile"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/foreign"
	"unmask/model/train"
)

// The kinds of file that several views open or save.
var (
	LevelFiles = window.Kind("Sokoban levels", level.Extensions()...)
	MazeFiles  = window.Kind("Mazes", "csv", "txt")
	// More kinds are read than written.
	LevelInputs = window.Kind("Sokoban levels", level.InputExtensions()...)
	MazeInputs  = window.Kind("Mazes", "csv", "txt", "map", "png")
	ModelFiles  = window.Kind("Models", textfile.Ending(modelfile.Extension))
	PngFiles    = window.Kind("PNG image", "png")
)

// ReadLevels reads in a job. If the symbols or the encoding need explaining it asks the user, and reads again.
func ReadLevels(s *window.Shell, label string, o level.Options, read func(context.Context, level.Options) (*level.Pack, error), then func(*level.Pack)) *window.Job {
	var unsure *foreign.LegendError
	return window.Get(s, label, func(ctx context.Context) (*level.Pack, error) {
		p, err := read(ctx, o)
		if errors.As(err, &unsure) {
			err = nil
		}
		return p, cmp.Or(err, ctx.Err())
	}, func(p *level.Pack) {
		switch {
		case unsure != nil:
			askLegend(s, unsure, func(legend *foreign.Legend) {
				o.Legend = legend
				ReadLevels(s, label, o, read, then)
			})
		case p != nil && p.Undecoded:
			askEncoding(s, o.Encoding, func() { then(p) }, func(encoding string) {
				o.Encoding = encoding
				ReadLevels(s, label, o, read, then)
			})
		default:
			then(p)
		}
	})
}

// SayRead puts a reader's notices after words in the status bar, or in a dialog if files were skipped.
func SayRead(s *window.Shell, words string, notices []textfile.Notice) {
	const most = 10
	var lines []string
	skipped := false
	for _, notice := range notices {
		skipped = skipped || notice.Skipped
		lines = append(lines, ui.Sentence(fmt.Sprintf("%.160s.", notice.Text)))
	}
	if len(lines) > most {
		lines = append(lines[:most], "And "+ui.Count(len(lines)-most)+" more.")
	}
	switch {
	case skipped:
		s.Say("%s", words)
		s.Ask(words+", but not every file", window.Paragraph(strings.Join(lines, "\n")), window.Choice{Label: "Close"})
	case lines != nil:
		s.Say("%s. %s", words, strings.Join(lines, " "))
	default:
		s.Say("%s", words)
	}
}

// DroppedLevels reports whether a dropped path is for the pack. Mazes come in CSV
// too, and runs in folders, so those are told by a look inside.
func DroppedLevels(path string) bool {
	switch ending := textfile.Ending(path); {
	case textfile.IsFolder(path):
		_, err := os.Stat(filepath.Join(path, train.ManifestFile))
		return err != nil
	case ending == "csv":
		return foreign.IsTable(path)
	case filepath.Base(path) == train.ManifestFile:
		return false
	default:
		return LevelInputs.Matches(path) || isNumber(ending)
	}
}
