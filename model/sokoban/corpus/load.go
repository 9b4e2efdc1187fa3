package corpus

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"unmask/model/files/textfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

const (
	maxSide      = 32     // of the size that Load picks: a step's cost grows at least with the area
	smallCorpus  = 10_000 // with fewer training boards, memorising is a real risk
	heldOutEvery = 10     // spread through a collection, since that is often ordered by difficulty
)

// Load reads a corpus from a zip, a folder or a file: Boxoban, or levels in any
// format. Levels of several sizes are padded with wall to the size of the largest.
// Without folders named train and valid, every tenth level is held out.
func Load(ctx context.Context, path string) (*Corpus, error) { return LoadSized(ctx, path, 0, 0) }

// LoadSized is Load for a model whose grid is fixed. It leaves out, with a
// warning, the levels that do not fit. A size of 0×0 is chosen as by Load.
func LoadSized(ctx context.Context, path string, width, height int) (c *Corpus, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	l := loader{width: width, height: height}
	if l.source, err = sourceOf(f); err == nil {
		c, err = l.load(ctx, filepath.Base(path))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// loader counts what it leaves out.
type loader struct {
	*source
	width, height                           int
	unread                                  []string
	malformed, tooLarge, duplicates, padded int
}

func (l *loader) load(ctx context.Context, name string) (*Corpus, error) {
	if err := l.checkSize(); err != nil {
		return nil, err
	}
	train, errTrain := l.boards(ctx, l.train)
	valid, errValid := l.boards(ctx, l.valid)
	if err := cmp.Or(errTrain, errValid); err != nil {
		return nil, err
	}
	if l.width == 0 {
		l.width, l.height = commonSize(train, valid)
	}
	if n := len(train) + len(valid); n > maxBytes/(l.width*l.height) {
		return nil, fmt.Errorf("%d levels padded to %d×%d take more than the limit of %d MB", n, l.width, l.height, maxBytes>>20)
	}
	train, valid = l.fit(train), l.fit(valid)
	if reasons := l.warnings(); len(train) == 0 && reasons != nil {
		return nil, errors.New("no levels to train on: " + reasons[0])
	} else if len(train) == 0 {
		return nil, level.ErrNoLevels
	}
	if len(valid) == 0 {
		train, valid = holdOut(l.distinct(train))
	}
	if len(train) == 0 {
		return nil, errors.New("training needs at least two different levels, so that one can be held out")
	}
	c := &Corpus{Width: l.width, Height: l.height, Train: train, Valid: valid, Warnings: l.warnings()}
	c.Hash = c.hash()
	c.Description = fmt.Sprintf("%s: %d training and %d held-out levels, %d×%d", name, len(train), len(valid), c.Width, c.Height)
	if len(train) < smallCorpus {
		c.Warnings = append(c.Warnings, fmt.Sprintf("only %d training levels: a model may memorise them; watch the validation loss, and the distance to the nearest training board", len(train)))
	}
	return c, nil
}

// boards are the well-formed ones of some files, walled in.
func (l *loader) boards(ctx context.Context, files []textfile.File) (boards []sokoban.Board, err error) {
	var text bytes.Buffer
	boards = make([]sokoban.Board, 0, totalSize(files)/boxobanBytes)
	for _, f := range files {
		if err := cmp.Or(ctx.Err(), l.read(f, &text)); err != nil {
			return nil, err
		}
		if more, ok := appendBoxoban(boards, text.Bytes()); ok {
			boards = more
			continue
		}
		p, err := readLevels(ctx, text.Bytes())
		switch {
		case errors.Is(err, level.ErrNoLevels), err != nil && !named(f.Name):
			l.skip(f, err)
			continue
		case err != nil:
			l.unread = append(l.unread, fmt.Sprintf("%s: %v", f.Name, err))
			continue
		}
		for _, place := range p.Places() {
			switch {
			case place.Lost != nil:
				l.unread = append(l.unread, fmt.Sprintf("%s: %v", f.Name, place.Lost))
			case place.Board.Validate() != nil:
				l.malformed++
			default:
				boards = append(boards, walledIn(place.Board))
			}
		}
	}
	return boards, nil
}

type readingKey struct{}

// WithReading gives a legend and an encoding to each corpus that is loaded under the context.
func WithReading(ctx context.Context, o level.Options) context.Context {
	return context.WithValue(ctx, readingKey{}, o)
}

// readLevels does without the options for a file that they do not fit, since they may be meant for a command's other input.
func readLevels(ctx context.Context, data []byte) (*level.Pack, error) {
	o, _ := ctx.Value(readingKey{}).(level.Options)
	p, err := o.Read(bytes.NewReader(data))
	if err != nil && o != (level.Options{}) {
		if plain, plainErr := level.Read(bytes.NewReader(data)); plainErr == nil {
			return plain, nil
		}
	}
	return p, err
}

// walledIn keeps a board that is a full rectangle of wall as it is, and gives any other one that form.
func walledIn(b sokoban.Board) sokoban.Board {
	for cell, t := range b.Tiles {
		if t != sokoban.Wall && b.OnBorder(cell) {
			return b.Compact()
		}
	}
	return b
}

// Fit gives a level the size of a grid as training does: walled in, centred, and padded with wall.
// It reports false for one that is too large.
func Fit(b sokoban.Board, width, height int) (sokoban.Board, bool) {
	b = walledIn(b)
	if b.Width > width || b.Height > height {
		b = b.Compact()
	}
	return b.Centred(width, height), b.Width <= width && b.Height <= height
}

func commonSize(parts ...[]sokoban.Board) (width, height int) {
	for _, boards := range parts {
		for _, b := range boards {
			if b.Width <= maxSide && b.Height <= maxSide {
				width, height = max(width, b.Width), max(height, b.Height)
			}
		}
	}
	return cmp.Or(width, maxSide), cmp.Or(height, maxSide)
}

func (l *loader) fit(boards []sokoban.Board) []sokoban.Board {
	kept := boards[:0]
	for _, b := range boards {
		fitted, fits := b, b.Width == l.width && b.Height == l.height
		if !fits {
			fitted, fits = Fit(b, l.width, l.height)
		}
		if !fits {
			l.tooLarge++
			continue
		}
		if b.Width < l.width || b.Height < l.height {
			l.padded++
		}
		kept = append(kept, fitted)
	}
	return kept
}

// distinct keeps copies out of the held-out part, where they would hide memorising.
// In a collection of a designer's size, turned and mirrored copies count too.
func (l *loader) distinct(boards []sokoban.Board) []sokoban.Board {
	const thorough = 50_000
	seen := make(map[string]bool, len(boards))
	kept := slices.DeleteFunc(boards, func(b sokoban.Board) bool {
		key := string(b.Tiles)
		if len(boards) <= thorough {
			key = b.Compact().Key()
		}
		again := seen[key]
		seen[key] = true
		return again
	})
	l.duplicates = len(boards) - len(kept)
	return kept
}

// holdOut takes every tenth board, or the last of fewer.
func holdOut(boards []sokoban.Board) (train, valid []sokoban.Board) {
	for i, b := range boards {
		if (i+1)%min(heldOutEvery, len(boards)) == 0 {
			valid = append(valid, b)
		} else {
			train = append(train, b)
		}
	}
	return train, valid
}

func (l *loader) warnings() (warnings []string) {
	warn := func(n int, format string, args ...any) {
		if n > 0 {
			warnings = append(warnings, textfile.Printable(fmt.Sprintf(format, append([]any{n}, args...)...)))
		}
	}
	warn(len(l.unread), "left out %d that could not be read, first %s", cmp.Or(l.unread...))
	warn(l.tooLarge, "left out %d of the levels: larger than %d×%d", l.width, l.height)
	warn(l.malformed, "left out %d of the levels: malformed, without one player and a goal for each box")
	warn(l.duplicates, "left out %d of the levels: copies of others")
	warn(l.padded, "padded %d of the levels with wall to %d×%d, the one size that the model draws; sokoban-design learns levels at their own sizes", l.width, l.height)
	const mostNamed = 10
	for _, why := range l.skipped[:min(len(l.skipped), mostNamed)] {
		warnings = append(warnings, "skipped "+textfile.Printable(why))
	}
	warn(len(l.skipped)-mostNamed, "skipped %d more files")
	return warnings
}
