package design

import (
	"cmp"
	"context"
	"fmt"

	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/request"
)

// usualScale is the point on DepthAt's scale of a request that names no depth.
const usualScale = 0.5

// sourcePositions bounds the search for the depth of a level to change.
const sourcePositions = 1_000_000

// Settle fills in what a request leaves open, and names what is wrong with it.
// Size and boxes follow each other, or the board in From. The depth is that of
// From for a variation, the greatest for Deepen, any for another board to work from
// or beside a bound on pushes or moves, and otherwise a middling one. Large levels have none.
func (o Request) Settle(ctx context.Context) (Request, error) {
	o, _, err := o.settle(ctx)
	return o, err
}

func (o Request) settle(ctx context.Context) (_ Request, src *source, err error) {
	o.Draft = cmp.Or(o.Draft, request.ModelDrafter)
	if o.From != nil {
		if o.Change == request.Complete && o.Variation > 0 {
			o.Change = request.Vary
		}
		if src, err = newSource(o); err != nil {
			return o, nil, err
		}
		o.Width = src.frame.Width
		o.Height = src.frame.Height
		o.Boxes = cmp.Or(o.Boxes, src.boxes(o.Change))
		if o.Boxes < src.lockedBoxes {
			return o, nil, fmt.Errorf("the cells to keep need %d boxes, and the request is for %d", src.lockedBoxes, o.Boxes)
		}
	}
	if o.Width == 0 && o.Height == 0 {
		o.Width, o.Height = usualSize(o.Boxes)
	}
	o.Boxes = cmp.Or(o.Boxes, usualBoxes(o.Width, o.Height))
	if o.OnGoals == nil {
		most := o.Boxes / 3
		if src != nil {
			most = max(most, src.onGoals)
		}
		o.OnGoals = &most
	}
	if src != nil && !o.large() && (o.Change == request.Deepen || o.Change == request.Vary) {
		src.measured = depth.Measure(ctx, src.board, sourcePositions)
	}
	if o.Change == request.Deepen {
		o.Changes = cmp.Or(o.Changes, DefaultChanges)
	}
	switch {
	case o.Depth != request.Depth{}, o.large():
	case o.Change == request.Deepen:
		o.Depth.Deepest = true
	case src != nil && src.measured.Turns > 0:
		o.Depth.Min = src.measured.Turns
	case src != nil || o.MinPushes > 0 || o.MinMoves > 0:
		o.Depth.Min = 1
	default:
		o.Depth.Min = DepthAt(o.Width, o.Height, o.Boxes, usualScale).Min
	}
	if err := cmp.Or(ctx.Err(), o.check()); err != nil || src == nil {
		return o, nil, err
	}
	return o, src, src.check(o)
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
