package mazenet

import (
	"slices"

	"unmask/model/maze"
)

// In a large maze nearly all cells are waiting, so the looped network is run only on the
// tiles in or beside which something changed in the round before. A tile is shown
// to it in a window, with the cells around.
const (
	windowSide = 8
	tileSide   = windowSide - 2
)

// stateGrid is the looped network's state over a whole maze.
type stateGrid struct {
	maze     maze.Maze
	channels int
	state    []float32
	shown    []symbol // the board that the network last saw
	across   int      // tiles in a row

	awake   []int // the tiles of the next round
	isAwake []bool
	// A round's changes wait here until all its tiles have read the old state.
	changed   []int
	newStates []float32
}

func newStateGrid(m maze.Maze, board []symbol, channels int) *stateGrid {
	s := &stateGrid{maze: m, channels: channels, state: make([]float32, m.Cells()*channels), shown: slices.Clone(board)}
	s.across = (m.Width + tileSide - 1) / tileSide
	s.isAwake = make([]bool, s.across*((m.Height+tileSide-1)/tileSide))
	s.wakeAll()
	return s
}

func (s *stateGrid) at(cell int) []float32 { return s.state[cell*s.channels:][:s.channels] }

// eachCell visits the maze's cells in a tile and a margin around it, with their places in its window.
func (s *stateGrid) eachCell(tile, margin int, visit func(cell, place int)) {
	top := tile / s.across * tileSide
	left := tile % s.across * tileSide
	for row := max(0, top-margin); row < min(top+tileSide+margin, s.maze.Height); row++ {
		for col := max(0, left-margin); col < min(left+tileSide+margin, s.maze.Width); col++ {
			visit(row*s.maze.Width+col, (row-top+1)*windowSide+col-left+1)
		}
	}
}

// show notes the cells that were revealed since the last step.
func (s *stateGrid) show(board []symbol) {
	for cell, token := range board {
		if token != s.shown[cell] {
			s.shown[cell] = token
			s.wakeAround(cell)
		}
	}
}

// propose gives a cell its next state, if some channel changes by more than the least.
// A cell at rest thus stays exactly as it is, however long it waits, and leaving out its
// tile alters nothing.
func (s *stateGrid) propose(cell int, next []float32) {
	const least = 0.15 // half the noise that training adds
	for i, x := range s.at(cell) {
		if change := next[i] - x; change > least || change < -least {
			s.changed = append(s.changed, cell)
			s.newStates = append(s.newStates, next...)
			return
		}
	}
}

// round runs the tiles that are awake.
func (s *stateGrid) round(q *query, ask func(*query) error) error {
	q.parts = s.awake
	q.rounds++
	err := ask(q)
	s.endRound()
	return err
}

// endRound applies the round's changes, and wakes the tiles that can see them.
func (s *stateGrid) endRound() {
	for _, tile := range s.awake {
		s.isAwake[tile] = false
	}
	s.awake = s.awake[:0]
	if slices.Contains(s.changed, s.maze.Goal) { // which every cell reads
		s.wakeAll()
	}
	for i, cell := range s.changed {
		copy(s.at(cell), s.newStates[i*s.channels:])
		s.wakeAround(cell)
	}
	s.changed = s.changed[:0]
	s.newStates = s.newStates[:0]
}

func (s *stateGrid) wakeAround(cell int) {
	row := cell / s.maze.Width
	col := cell % s.maze.Width
	for y := max(0, row-1) / tileSide; y <= min(row+1, s.maze.Height-1)/tileSide; y++ {
		for x := max(0, col-1) / tileSide; x <= min(col+1, s.maze.Width-1)/tileSide; x++ {
			s.wake(y*s.across + x)
		}
	}
}

func (s *stateGrid) wakeAll() {
	for tile := range s.isAwake {
		s.wake(tile)
	}
}

func (s *stateGrid) wake(tile int) {
	if !s.isAwake[tile] {
		s.isAwake[tile] = true
		s.awake = append(s.awake, tile)
	}
}
