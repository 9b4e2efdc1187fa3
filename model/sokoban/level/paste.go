package level

import (
	"errors"
	"fmt"
	"slices"
)

// HoldsBoards tells boards from words at a glance: it reads only the start of a long text.
func HoldsBoards(text string) bool {
	const enough = 1 << 16 // bytes
	p, err := Parse(text[:min(len(text), enough)])
	return len(text) > enough || err == nil && slices.ContainsFunc(p.Levels, func(l Level) bool { return l.Board.Height > 1 })
}

// ParseClipboard returns the levels in text or else, if orMoves is set, its moves.
func ParseClipboard(text string, orMoves bool) (p *Pack, moves string, err error) {
	if p, err = Parse(text); !errors.Is(err, ErrNoLevels) {
		return p, "", err
	}
	if !orMoves {
		return nil, "", errors.New("the clipboard holds no level")
	}
	if moves, err = FindMoves(text); err != nil {
		return nil, "", fmt.Errorf("the clipboard holds neither a level nor moves: %w", err)
	}
	return nil, moves, nil
}
