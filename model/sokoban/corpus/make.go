package corpus

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"unmask/model/files/safefile"
	"unmask/model/files/userdir"
	"unmask/model/internal/parallel"
	"unmask/model/internal/valid"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// The limits of a Recipe.
const (
	MinMadeSide  = 5
	MaxMadeSide  = 16
	MaxMadeBoxes = 6
	MaxMade      = 500_000
)

// Recipe describes a corpus made by reverse play. Level i depends only on the
// size, the boxes, the seed and i.
type Recipe struct {
	Width, Height, Boxes int
	Count                int
	Seed                 uint64
	Threads              int // 0 is all cores
}

// DefaultRecipe makes levels of Boxoban's shape.
func DefaultRecipe() Recipe { return Recipe{Width: 10, Height: 10, Boxes: 4, Count: 50_000} }

// Validate says why a recipe cannot be made.
func (r Recipe) Validate() error {
	if err := cmp.Or(
		valid.Within("the width", r.Width, MinMadeSide, MaxMadeSide),
		valid.Within("the height", r.Height, MinMadeSide, MaxMadeSide),
		valid.Within("the number of boxes", r.Boxes, 1, MaxMadeBoxes),
		valid.Within("the number of levels", r.Count, 1, MaxMade),
	); err != nil {
		return err
	}
	// A box, its goal and room to push take about four cells.
	if most := (r.Width - 2) * (r.Height - 2) / 4; r.Boxes > most {
		return fmt.Errorf("a %d×%d board has room for at most %d boxes", r.Width, r.Height, most)
	}
	return nil
}

// Path is the recipe's file in the user's folder of corpora.
func (r Recipe) Path() string {
	return filepath.Join(userdir.Corpora(), fmt.Sprintf("made-%dx%d-%dboxes-%d-seed%d.txt", r.Width, r.Height, r.Boxes, r.Count, r.Seed))
}

// WriteFile makes the levels, all solvable, in a file whose folder it creates: in
// Boxoban's format if they are 10×10, and otherwise as XSB. progress may be nil.
func (r Recipe) WriteFile(ctx context.Context, path string, progress func(made int)) error {
	return safefile.File{Path: path, Write: func(w io.Writer) error {
		out := level.NewWriter(w, r.Format(level.XSB), level.Pack{})
		return cmp.Or(r.Each(ctx, out.Write, progress), out.Close())
	}}.Create()
}

// Format is the one to write for the one that is wanted. Boxoban's stands in for XSB and SOK, whose readers take it.
func (r Recipe) Format(wanted level.Format) level.Format {
	if (wanted == level.XSB || wanted == level.SOK) && r.Width == boxobanSide && r.Height == boxobanSide {
		return level.Boxoban
	}
	return wanted
}

// Each makes the levels, and passes them to add in order. progress may be nil.
func (r Recipe) Each(ctx context.Context, add func(level.Level) error, progress func(made int)) error {
	if err := r.Validate(); err != nil {
		return err
	}
	return parallel.Each(ctx, r.Count, r.Threads, r.board, func(i int, b sokoban.Board) error {
		if made := i + 1; progress != nil && (made%256 == 0 || made == r.Count) {
			progress(made)
		}
		return add(level.Level{Board: b, Title: strconv.Itoa(i)})
	})
}

// Provide makes the recipe's levels if path is the recipe's own and they are missing. progress may be nil.
func (r Recipe) Provide(ctx context.Context, path string, progress func(made int)) error {
	if _, err := os.Stat(path); err == nil || path != r.Path() {
		return nil
	}
	return r.WriteFile(ctx, path, progress)
}
