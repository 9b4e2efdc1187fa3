package play

import (
	"cmp"
	"fmt"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// Unfinished is a game that was left in the middle.
type Unfinished struct {
	Level level.Level
	Moves string
}

// Shelf holds the unfinished games of the levels last played, newest first. Its methods return a changed copy.
type Shelf []Unfinished

const shelfRoom = 30

// Moves returns the unfinished game of a board, or nothing.
func (s Shelf) Moves(b sokoban.Board) string {
	for _, u := range s {
		if u.Level.Board.Equal(b) {
			return u.Moves
		}
	}
	return ""
}

// With puts games on the shelf, in place of any of the same boards. One with no moves only takes those off.
func (s Shelf) With(games ...Unfinished) Shelf {
	for _, game := range games {
		s = slices.DeleteFunc(slices.Clone(s), func(u Unfinished) bool { return u.Level.Board.Equal(game.Level.Board) })
		if game.Moves != "" {
			s = slices.Insert(s, 0, game)
		}
	}
	return s[:min(len(s), shelfRoom)]
}

// ReadShelf reads a shelf, which is empty if there is no file. Each level there has its unfinished
// game as its last. A file that cannot be read is set aside, and named in the error.
func ReadShelf(path string) (s Shelf, err error) {
	_, err = level.ReadStored(path, "unfinished games", func(p *level.Pack) error {
		for i, l := range p.Levels {
			last := len(l.Games) - 1
			if last < 0 || l.Board.Validate() != nil {
				return fmt.Errorf("%s has no game to play", l.Name(i))
			}
			played, _ := l.Games[last].Replay(l.Board)
			l.Games = l.Games[:last]
			s = append(s, Unfinished{l, played})
		}
		return p.Trouble()
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Shelve adds games to the shelf in a file, which other windows may have changed.
func Shelve(path string, games ...Unfinished) error {
	s, err := ReadShelf(path)
	if err != nil {
		return err
	}
	var stored level.Stored
	for _, u := range s.With(games...) {
		u.Level.Games = append(slices.Clip(u.Level.Games), level.Game{Title: "Unfinished", Moves: u.Moves})
		stored.Pack = cmp.Or(stored.Pack, &level.Pack{})
		stored.Pack.Levels = append(stored.Pack.Levels, u.Level)
	}
	return stored.Write(path)
}
