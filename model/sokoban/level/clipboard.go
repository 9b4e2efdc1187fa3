package level

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/level/foreign"
	"unmask/model/sokoban/level/internal/xsb"
)

// Text returns one level for the clipboard: the board first, as other programs
// expect, and then whatever else is known of it.
func (l Level) Text() (string, error) {
	var out strings.Builder
	if err := NewWriter(&out, SOK, Pack{}).Write(l); err != nil {
		return "", err
	}
	_, text, _ := strings.Cut(out.String(), "\n\n")
	lines := strings.SplitAfterN(strings.TrimRight(text, "\n")+"\n", "\n", l.Board.Height+1)
	board := strings.Join(lines[:l.Board.Height], "")
	notes := lines[l.Board.Height]
	return board + strings.TrimPrefix(notes, "Title:\n"), nil
}

// findMoves returns the first game in text, passing over a heading such as "Solution 12/3".
func findMoves(text string) (string, error) {
	found := ""
	for lines := xsb.Lines(textfile.Decode([]byte(text))); len(lines) > 0 && found == ""; lines = lines[1:] {
		found, _ = movesAt(lines)
	}
	moves, err := xsb.ParseMoves(found, xsb.MaxMoves)
	return strings.ReplaceAll(moves, "*", ""), err
}

// HoldsBoards tells boards from words at a glance: it reads only the start of a long text.
func HoldsBoards(text string) bool {
	const enough = 1 << 16 // bytes
	p, err := Parse(text[:min(len(text), enough)])
	_, unsure := errors.AsType[*foreign.LegendError](err)
	return len(text) > enough || unsure || err == nil && slices.ContainsFunc(p.Levels, func(l Level) bool { return l.Board.Height > 1 })
}

// ParseClipboard returns the levels in text or else, if orMoves is set, its moves.
func (o Options) ParseClipboard(text string, orMoves bool) (p *Pack, moves string, err error) {
	if p, err = o.Read(strings.NewReader(text)); !errors.Is(err, ErrNoLevels) {
		return p, "", err
	}
	if !orMoves {
		return nil, "", errors.New("the clipboard holds no level")
	}
	if moves, err = findMoves(text); err != nil {
		return nil, "", fmt.Errorf("the clipboard holds neither a level nor moves: %w", err)
	}
	return nil, moves, nil
}
