// Package style names and measures the look of a room: its symmetry, how its goals lie, and how much floor it has.
package style

import (
	"cmp"
	"math"

	"unmask/model/internal/valid"
	"unmask/model/sokoban"
)

// Style is how a room looks. In a request, whatever is left empty is open.
type Style struct {
	Symmetry Symmetry   `json:"symmetry,omitempty"`
	Goals    GoalLayout `json:"goals,omitempty"`
	Room     Room       `json:"room,omitempty"`
}

// Symmetry is that of walls and goals.
type Symmetry string

// The symmetries.
const (
	NoSymmetry  Symmetry = "none"
	Mirror      Symmetry = "mirror"
	HalfTurn    Symmetry = "half-turn"
	QuarterTurn Symmetry = "quarter-turn"
)

// Symmetries lists the symmetries.
func Symmetries() []Symmetry { return []Symmetry{NoSymmetry, Mirror, HalfTurn, QuarterTurn} }

// GoalLayout is how the goals lie.
type GoalLayout string

// The layouts. Many levels have neither.
const (
	Together GoalLayout = "together" // in one group, side by side
	Apart    GoalLayout = "apart"    // no two side by side
)

// GoalLayouts lists the layouts.
func GoalLayouts() []GoalLayout { return []GoalLayout{Together, Apart} }

// Room is how much floor a level has for its boxes.
type Room string

// The amounts of room. Many levels lie between them.
const (
	Tight Room = "tight"
	Roomy Room = "roomy"
)

// Rooms lists the amounts of room.
func Rooms() []Room { return []Room{Tight, Roomy} }

// Check names a value that is not known.
func (s Style) Check() error {
	return cmp.Or(
		valid.OneOf("symmetry", cmp.Or(s.Symmetry, NoSymmetry), Symmetries()...),
		valid.OneOf("layout of goals", cmp.Or(s.Goals, Together), GoalLayouts()...),
		valid.OneOf("kind of room", cmp.Or(s.Room, Tight), Rooms()...),
	)
}

// Of measures a level as Board.Compact gives it.
func Of(b sokoban.Board) Style {
	var s Style
	s.Symmetry, _ = SymmetryOf(b)
	count := b.Count()
	switch GoalGroups(b) {
	case 1:
		s.Goals = Together
	case count.Goals:
		s.Goals = Apart
	}
	for _, room := range Rooms() {
		if least, most := room.Floor(b.Width, b.Height, count.Goals); least <= count.Open && count.Open <= most {
			s.Room = room
		}
	}
	return s
}

// SymmetryOf also gives a turn that maps the walls and goals onto themselves.
func SymmetryOf(b sokoban.Board) (Symmetry, sokoban.Symmetry) {
	const diagonal, otherDiagonal = sokoban.FlipHorizontal + 1, sokoban.FlipVertical + 1
	for _, s := range []struct {
		name Symmetry
		turn sokoban.Symmetry
	}{
		{QuarterTurn, sokoban.RotateRight},
		{Mirror, sokoban.FlipHorizontal},
		{Mirror, sokoban.FlipVertical},
		{HalfTurn, sokoban.RotateHalf},
		{Mirror, diagonal},
		{Mirror, otherDiagonal},
	} {
		if s.turn.Preserves(b) {
			return s.name, s.turn
		}
	}
	return NoSymmetry, sokoban.Identity
}

// GoalGroups counts the groups of goals that lie side by side.
func GoalGroups(b sokoban.Board) int {
	return len(b.Groups(func(cell int) bool { return b.Tiles[cell].HasGoal() }))
}

// UsualFloor is how many cells of floor people give a level: a least-squares fit to the shipped model's levels.
func UsualFloor(width, height, boxes int) float64 {
	return 2 * math.Pow(float64((width-2)*(height-2)), 0.622) * math.Pow(float64(boxes), 0.225)
}

// Floor is the range of floor cells for a size and a number of boxes.
// About a quarter of people's levels are tight, and as many roomy.
func (r Room) Floor(width, height, boxes int) (least, most int) {
	usual := UsualFloor(width, height, boxes)
	inside := (width - 2) * (height - 2)
	switch r {
	case Tight:
		return 0, int(min(0.93*usual, 0.85*float64(inside)))
	case Roomy:
		return int(math.Ceil(min(1.08*usual, 0.88*float64(inside)))), inside
	}
	return 0, inside
}
