// Package level reads and writes collections of Sokoban levels: XSB, SOK, SLC, Boxoban
// and JSON. What has to be guessed about other people's files, it leaves to package foreign.
package level

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// Level is a board and what is known about it. The board may be malformed or
// have Masked cells: see Board.Validate.
type Level struct {
	Board                  sokoban.Board
	Title, Author, Comment string
	Games                  []Game
	Origin                 *Origin // nil unless a model made the level
	// Extra holds more fields for the level's JSON line. Those that were read are json.RawMessage. No other format has them.
	Extra map[string]any
	Line  int // where it was read from, counting from 1
}

// Origin is what it takes to generate a level again.
type Origin struct {
	Model     string          `json:"model"`                // a name or a path
	ModelHash string          `json:"model_hash,omitempty"` // tells two models of one name apart
	Seed      uint64          `json:"seed"`
	Index     int             `json:"index"`
	Settings  json.RawMessage `json:"settings,omitempty"` // the generator's
	Note      string          `json:"note,omitempty"`     // what the generator says of the board, in the level's comment
	Edited    bool            `json:"edited,omitempty"`   // the board has changed since
}

// Game is a solution or another saved game. It may be unfinished or illegal.
type Game struct {
	Title string `json:"title,omitempty"`
	// Moves is LURD without run lengths or spaces. A "*" marks the current
	// position, and a game that starts with "[" is played in reverse.
	Moves   string `json:"moves"`
	Comment string `json:"comment,omitempty"`
}

// Replay returns the legal start of the game, with capitals for exactly the
// pushes, and whether the whole game is legal and solves b.
func (g Game) Replay(b sokoban.Board) (played string, solves bool) {
	end, played, err := b.Replay(strings.ReplaceAll(g.Moves, "*", ""))
	return played, err == nil && end.Solved() && b.Validate() == nil
}

func (g Game) solves(b sokoban.Board) bool {
	_, solves := g.Replay(b)
	return solves
}

// Name is how messages refer to the level at an index of its pack.
func (l Level) Name(index int) string {
	if l.Title == "" {
		return fmt.Sprintf("level %d", index+1)
	}
	return fmt.Sprintf("level %q", l.Title)
}

// Named reports whether the title is more than numbers, such as "12", "7-12" or "Level 12".
func (l Level) Named() bool { return !xsb.Only(l.Title, xsb.Digits+"-") && !xsb.Numbered(l.Title) }

// Solved returns a level with one solution.
func Solved(b sokoban.Board, solution string) Level {
	l := Level{Board: b}
	l.AddSolution(solution)
	return l
}

// AddSolution adds moves as a game named in the usual way, unless the level has it already.
func (l *Level) AddSolution(moves string) {
	if moves != "" && !slices.ContainsFunc(l.Games, func(g Game) bool { return strings.EqualFold(g.Moves, moves) }) {
		title := fmt.Sprintf("Solution %d/%d", len(moves), sokoban.CountPushes(moves))
		l.Games = append(slices.Clip(l.Games), Game{Title: title, Moves: moves})
	}
}

// Solutions returns every game that solves the level, with capitals for exactly the pushes.
func (l Level) Solutions() (all []string) {
	for _, g := range l.Games {
		if played, solves := g.Replay(l.Board); solves {
			all = append(all, played)
		}
	}
	return all
}

// Solution is the one of Solutions with the fewest pushes, and then moves.
func (l Level) Solution() (moves string, ok bool) {
	all := l.Solutions()
	if all == nil {
		return "", false
	}
	return slices.MinFunc(all, func(a, b string) int { return cmp.Or(sokoban.CountPushes(a)-sokoban.CountPushes(b), len(a)-len(b)) }), true
}

// WrongSolutions returns the games that are given as solutions, and do not solve the level.
func (l Level) WrongSolutions() []Game {
	return slices.DeleteFunc(slices.Clone(l.Games), func(g Game) bool {
		claimed := g.Title == "" || strings.Contains(strings.ToLower(g.Title), "solution")
		return !claimed || strings.HasPrefix(g.Moves, "[") || l.Board.Validate() != nil || g.solves(l.Board)
	})
}

// Transform returns the level turned or mirrored, with its games to match.
func (l Level) Transform(s sokoban.Symmetry) Level {
	l.Board = l.Board.Transform(s)
	l.Games = slices.Clone(l.Games)
	for i := range l.Games {
		l.Games[i].Moves = s.Moves(l.Games[i].Moves)
	}
	return l.edited()
}

// AuthorsNotes is the comment without a generator's note.
func (l Level) AuthorsNotes() string {
	if l.Origin == nil || l.Origin.Note == "" {
		return l.Comment
	}
	return strings.TrimSpace(strings.Replace(l.Comment, l.Origin.Note, "", 1))
}

// WithBoard returns the level with another board. It keeps only the games that
// solve that board, and only the notes that people wrote.
func (l Level) WithBoard(b sokoban.Board) Level {
	if b.Equal(l.Board) {
		return l
	}
	l.Board = b
	l.Comment = l.AuthorsNotes()
	l.Games = slices.DeleteFunc(slices.Clone(l.Games), func(g Game) bool { return !g.solves(b) })
	return l.edited()
}

// The fields of Extra that no longer hold once a board has changed: those that commands measure, and those of a generated level.
var (
	measuredFields = strings.Fields("difficulty par par_proved depth depth_exact turns")
	madeFields     = strings.Fields("index status removed_walls redraws effort evaluations")
)

func (l Level) edited() Level {
	l.Extra = maps.Clone(l.Extra)
	maps.DeleteFunc(l.Extra, func(key string, value any) bool {
		_, read := value.(json.RawMessage)
		return !read || slices.Contains(measuredFields, key) || l.Origin != nil && slices.Contains(madeFields, key)
	})
	if len(l.Extra) == 0 {
		l.Extra = nil
	}
	if l.Origin != nil {
		l.Origin = new(*l.Origin)
		l.Origin.Edited = true
	}
	return l
}
