package design

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/level"
)

const (
	// DefaultChanges is how many cells Deepen may change unless a request says.
	DefaultChanges = 8
	// The size and the boxes of a typical level of the classic collections.
	ClassicWidth, ClassicHeight, ClassicBoxes = 19, 16, 14
	// usualScale is the point on DepthAt's scale of a request that names no depth.
	usualScale = 0.5
	// sourcePositions bounds the search for the depth of a level to change.
	sourcePositions = 1_000_000
)

// job is a request for one level, with nothing left open but its style.
type job struct {
	request.Request
	origin level.Origin
	source *source // nil without a board to work from
	// A level like one of a pack has that one's style to try first, and its depth for a target.
	likeStyle   style.Style
	targetDepth int // within the request's range; 0 leaves it to chance
	// earlier, if set, are the levels of the run that this one must be unlike.
	earlier *variety
}

func (j job) large() bool { return IsLarge(j.Width, j.Height, j.Boxes) }

func (j job) bounds() image.Rectangle { return image.Rect(0, 0, j.Width, j.Height) }

// inside counts the cells within the outer wall.
func (j job) inside() int { return (j.Width - 2) * (j.Height - 2) }

// resolve fills in what a request leaves open, and names what is wrong with it.
// Size and boxes follow each other, or the board in From. The depth is that of
// From for a variation, the greatest for Deepen, any for another board to work from
// or beside a bound on pushes or moves, and otherwise a middling one. Large levels have none.
func resolve(ctx context.Context, r request.Request) (j job, err error) {
	j.Request = r
	j.Draft = cmp.Or(j.Draft, request.ModelDrafter)
	if j.From != nil {
		if j.Change == request.Complete && j.Variation > 0 {
			j.Change = request.Vary
		}
		if j.source, err = newSource(j.Request); err != nil {
			return j, err
		}
		j.Width, j.Height = j.source.frame.Width, j.source.frame.Height
		j.Boxes = cmp.Or(j.Boxes, j.source.boxes(), usualBoxes(j.Width, j.Height))
		if j.Boxes < j.source.lockedBoxes {
			return j, fmt.Errorf("the cells to keep need %d boxes, and the request is for %d", j.source.lockedBoxes, j.Boxes)
		}
		j.OnGoals = cmp.Or(j.OnGoals, new(max(j.Boxes/3, j.source.onGoals)))
		if !j.large() && j.source.isLevel() {
			j.source.measured = depth.Measure(ctx, j.source.board, sourcePositions)
		}
	}
	if j.Width == 0 && j.Height == 0 {
		j.Width, j.Height = usualSize(j.Boxes)
	}
	j.Boxes = cmp.Or(j.Boxes, usualBoxes(j.Width, j.Height))
	j.OnGoals = cmp.Or(j.OnGoals, new(j.Boxes/3))
	if j.Change == request.Deepen {
		j.Changes = cmp.Or(j.Changes, DefaultChanges)
	}
	switch {
	case j.Depth != request.Depth{}, j.large():
	case j.Change == request.Deepen:
		j.Depth.Deepest = true
	case j.source != nil:
		j.Depth.Min = max(1, j.source.measured.Turns)
	case j.MinPushes > 0 || j.MinMoves > 0:
		j.Depth.Min = 1
	default:
		j.Depth.Min = DepthAt(j.Width, j.Height, j.Boxes, usualScale).Min
	}
	return j, cmp.Or(ctx.Err(), j.check())
}

// usualBoxes suits a size, as in people's levels.
func usualBoxes(width, height int) int {
	if IsLarge(width, height, 0) {
		return min(MaxBoxes, ClassicBoxes*width*height/(ClassicWidth*ClassicHeight))
	}
	return min(6, max(2, (width+height+2)/5))
}

// usualSize suits a number of boxes, or none.
func usualSize(boxes int) (width, height int) {
	switch {
	case boxes <= 0:
		return 10, 10
	case boxes > MaxSmallBoxes:
		more := (min(boxes, MaxBoxes) - ClassicBoxes) / 2
		return ClassicWidth + more, ClassicHeight + more
	}
	side := min(12, max(7, boxes+4))
	return side, side
}

// DepthAt is the range of depths at a point on a scale from 0, gentle, to 1,
// fiendish. At 0 each box goes home in about one turn; 1 is about as deep as
// that size and number of boxes get within a few seconds. It is zero for large levels.
func DepthAt(width, height, boxes int, scale float64) request.Depth {
	if IsLarge(width, height, boxes) {
		return request.Depth{}
	}
	low := float64(boxes)
	least := int(math.Round(low + min(1, max(0, scale))*(max(low, usualDeepest(width, height, boxes))-low)))
	if boxes == 1 || scale >= 1 {
		return request.Depth{Min: least}
	}
	return request.Depth{Min: least, Max: least + 1 + least/6}
}

// usualDeepest is fitted to what the climb attains. Boxes bound it in a large room, and space in a small one.
func usualDeepest(width, height, boxes int) float64 {
	byBoxes := [MaxSmallBoxes]float64{1, 7, 14, 21, 26, 30, 30, 28, 25, 22}[min(MaxSmallBoxes, max(1, boxes))-1]
	if min(width, height) == MinSide {
		byBoxes *= 0.7 // boxes can hardly pass each other
	}
	return math.Floor(min(byBoxes, 0.62*float64((width-2)*(height-2))-3))
}
