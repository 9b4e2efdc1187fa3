package sokoban

import "strconv"

// Symmetry is one of the eight ways to turn and mirror a board: s/4 mirrorings
// of left and right, then s%4 quarter turns clockwise.
type Symmetry uint8

// The symmetries that have everyday names, and how many there are in all.
const (
	Identity       Symmetry = 0
	RotateRight    Symmetry = 1
	RotateHalf     Symmetry = 2
	RotateLeft     Symmetry = 3
	FlipHorizontal Symmetry = 4 // swaps left and right
	FlipVertical   Symmetry = 6 // swaps top and bottom
	Symmetries     Symmetry = 8
)

// Cell returns where a cell of b lies in b.Transform(s).
func (s Symmetry) Cell(b Board, cell int) int {
	row := cell / b.Width
	col := cell % b.Width
	width := b.Width
	height := b.Height
	if s&FlipHorizontal != 0 {
		col = width - 1 - col
	}
	for range s & 3 {
		row, col, width, height = col, height-1-row, height, width
	}
	return row*width + col
}

// Orbit lists a cell, and those that s takes it to when it is repeated. The board has to keep its shape.
func (s Symmetry) Orbit(b Board, cell int) []int {
	cells := []int{cell}
	for next := s.Cell(b, cell); next != cell; next = s.Cell(b, next) {
		cells = append(cells, next)
	}
	return cells
}

// Preserves reports whether a board has the same walls and goals once it is transformed.
func (s Symmetry) Preserves(b Board) bool {
	same := s&1 == 0 || b.Width == b.Height
	for cell := 0; same && cell < len(b.Tiles); cell++ {
		same = b.Tiles[cell].Ground() == b.Tiles[s.Cell(b, cell)].Ground()
	}
	return same
}

// Moves returns the LURD moves that play the same game on the transformed
// board. Other characters are kept.
func (s Symmetry) Moves(moves string) string {
	letters := []byte(moves)
	for i, letter := range letters {
		if d, ok := DirectionOf(letter); ok {
			if s&FlipHorizontal != 0 && (d == Left || d == Right) {
				d = d.Opposite()
			}
			letters[i] = ((d + Direction(s)) & 3).Letter(IsPush(letter))
		}
	}
	return string(letters)
}

// Transform returns a turned or mirrored copy of the board.
func (b Board) Transform(s Symmetry) Board {
	out := Board{b.Width, b.Height, make([]Tile, len(b.Tiles))}
	if s&1 != 0 {
		out.Width, out.Height = b.Height, b.Width
	}
	for cell, t := range b.Tiles {
		out.Tiles[s.Cell(b, cell)] = t
	}
	return out
}

// Key is equal for two boards exactly when one is a rotation or reflection of
// the other. To ignore margins and decoration too, call Compact first.
func (b Board) Key() string {
	var least string
	symbols := make([]byte, len(b.Tiles))
	for s := range Symmetries {
		if wide := s&1 == 0; b.Width != b.Height && wide != (b.Width > b.Height) {
			continue // an oblong board is compared lying down
		}
		for cell, t := range b.Tiles {
			symbols[s.Cell(b, cell)] = t.Symbol()
		}
		if least == "" || string(symbols) < least {
			least = string(symbols)
		}
	}
	return strconv.Itoa(max(b.Width, b.Height)) + ":" + least
}
