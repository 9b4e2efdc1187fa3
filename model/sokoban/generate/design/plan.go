package design

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
)

// plan is what one attempt at a level draws, and in what style.
type plan struct {
	condition roomnet.Condition
	// layout is that which the goals must have. One that was not asked for gives way after the first attempt.
	layout style.GoalLayout
	// sketch has every cell masked that may change.
	sketch sokoban.Board
	// outline is the floor along the walls of a hall to furnish. Most of it stays floor, so that the hall keeps its shape.
	outline []int
}

func (m *maker) choosePlan(attempt int) plan {
	p := plan{layout: m.Goals, condition: roomnet.Condition{Boxes: m.Boxes, Style: m.Style(), FewOnGoals: *m.OnGoals <= m.Boxes/3}}
	if m.targetDepth >= m.Boxes || m.Depth.Max > 0 {
		p.condition.Depth = min(m.targetDepth, mostDepthPerBox*m.Boxes)
	}
	if m.source != nil {
		p.sketch = m.source.sketch()
	} else {
		p.sketch = m.blank(attempt)
	}
	if m.Change == request.Furnish {
		p.condition.KeepWalls = !isHall(p.sketch)
		if !p.condition.KeepWalls {
			p.outline = p.sketch.Cells(func(cell int) bool {
				return p.sketch.Tiles[cell] == sokoban.Masked && p.sketch.Touches(cell, m.source.locked)
			})
		}
	}
	if m.source != nil && m.source.isLevel() && m.Symmetry == "" {
		return p
	}
	usual := m.likeStyle
	if usual == (style.Style{}) || attempt > 0 || !m.allows(usual, p.sketch) {
		usual = m.usualStyle(p.sketch)
	}
	p.condition.Symmetry = cmp.Or(m.Symmetry, usual.Symmetry)
	if m.source == nil {
		p.condition.Goals = cmp.Or(m.Goals, usual.Goals)
		p.condition.Room = cmp.Or(m.Room, usual.Room)
	}
	if attempt == 0 {
		p.layout = p.condition.Goals
	}
	if some := transforms(p.condition.Symmetry, p.sketch, m.Boxes); len(some) > 0 {
		p.condition.Transform = some[m.rand.IntN(len(some))]
	}
	return p
}

// isHall reports whether a sketch is more open than 19 in 20 of people's small levels: a quarter of
// its floor has no wall around it, or an eighth if that is eight cells or more.
func isHall(sketch sokoban.Board) bool {
	open := sketch.Cells(func(cell int) bool { return sketch.Around(cell).Count().Walls == 0 })
	floor := sketch.Count().Open
	return 4*len(open) >= floor || len(open) >= 8 && 8*len(open) >= floor
}

// blank is an empty sketch within the request's size. It is smaller where the symmetry needs that, and
// after attempts that failed.
func (m *maker) blank(attempt int) sokoban.Board {
	width, height := m.Width, m.Height
	for range m.shrunk + attempt/4 {
		switch {
		case !m.canShrink(width, height):
		case width > height:
			width--
		default:
			height--
		}
	}
	if m.Symmetry == style.QuarterTurn {
		width = min(width, height)
		height = width
	}
	for _, less := range [][2]int{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		b := roomnet.Blank(width-less[0], height-less[1])
		if len(transforms(m.Symmetry, b, m.Boxes)) > 0 {
			return b
		}
	}
	return roomnet.Blank(width, height)
}

func (m *maker) canShrink(width, height int) bool {
	return m.source == nil && m.Room != style.Roomy && !m.large() && (width-2)*(height-2) > 6*m.Boxes+30
}

// transforms lists the ways in which a sketch can get a symmetry, with a goal for each box.
func transforms(s style.Symmetry, sketch sokoban.Board, boxes int) []sokoban.Symmetry {
	all := map[style.Symmetry][]sokoban.Symmetry{
		style.Mirror:      {sokoban.FlipHorizontal, sokoban.FlipVertical},
		style.HalfTurn:    {sokoban.RotateHalf},
		style.QuarterTurn: {sokoban.RotateRight},
	}[s]
	if all == nil {
		return []sokoban.Symmetry{sokoban.Identity}
	}
	return slices.DeleteFunc(all, func(transform sokoban.Symmetry) bool {
		middle := sketch.Cells(func(cell int) bool { // where a goal is its own image
			return transform.Cell(sketch, cell) == cell && (sketch.Tiles[cell] == sokoban.Masked || sketch.Tiles[cell].HasGoal())
		})
		tooManyOver := transform == sokoban.RotateRight && boxes%4 > 1
		return !transform.Preserves(sketch) || tooManyOver || boxes%2 == 1 && len(middle) == 0
	})
}

// allows reports whether a style agrees with the request, and can be drawn on a sketch.
func (m *maker) allows(s style.Style, sketch sokoban.Board) bool {
	return cmp.Or(m.Symmetry, s.Symmetry) == s.Symmetry && cmp.Or(m.Goals, s.Goals) == s.Goals && len(transforms(s.Symmetry, sketch, m.Boxes)) > 0
}

// usualStyle is that of one of the model's levels, the likelier the nearer it is in size, boxes and depth.
func (m *maker) usualStyle(sketch sokoban.Board) style.Style {
	allowed := map[style.Style]bool{}
	weights := make([]float64, len(m.learned.Examples))
	apart := func(a, b int, scale float64) float64 { return math.Pow(math.Log(float64(a)/float64(b))/scale, 2) }
	for i, e := range m.learned.Examples {
		if _, known := allowed[e.Style]; !known {
			allowed[e.Style] = m.allows(e.Style, sketch)
		}
		if allowed[e.Style] {
			distance := apart(e.Width*e.Height, len(sketch.Tiles), 0.4) + apart(e.Boxes, m.Boxes, 0.25)
			distance += min(4, apart(max(1, e.Depth), min(m.targetDepth, 4*m.Boxes), 0.5))
			weights[i] = math.Exp(-distance / 2)
		}
	}
	sum := floats.Sum(weights)
	if sum == 0 {
		return style.Style{}
	}
	floats.Scale(1/sum, weights)
	return m.learned.Examples[diffusion.Draw(weights, m.rand)].Style
}

// stylePenalty is how far a room is from a style, in turns.
func (m *maker) stylePenalty(room sokoban.Board, goals style.GoalLayout) (turns float64) {
	switch goals {
	case style.Together:
		turns += 1.5 * float64(style.GoalGroups(room)-1)
	case style.Apart:
		turns += 1.5 * float64(m.Boxes-style.GoalGroups(room))
	}
	least, most := m.Room.Floor(m.Width, m.Height, m.Boxes)
	floor := room.Count().Open
	turns += 0.5 * float64(max(0, least-floor, floor-most))
	walled := filter(m.outline, func(cell int) bool { return room.Tiles[cell] == sokoban.Wall })
	turns += 0.5 * float64(max(0, len(walled)-len(m.outline)/4))
	if m.Symmetry != "" { // a draft has it already, but a level to change may not
		asymmetric := room.Cells(func(cell int) bool {
			return room.Tiles[cell].Ground() != room.Tiles[m.condition.Transform.Cell(room, cell)].Ground()
		})
		turns += 0.5 * float64(len(asymmetric))
	}
	if m.Symmetry == style.NoSymmetry && style.Of(compactRoom(room)).Symmetry != style.NoSymmetry {
		turns++
	}
	return turns
}

// compactRoom is Compact for a room, which has no player.
func compactRoom(room sokoban.Board) sokoban.Board {
	if room.Player() < 0 {
		room = room.With(sokoban.PlayerOnGoal, room.Where(sokoban.Tile.HasGoal)[0])
	}
	return room.Compact()
}
