package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
)

// Task is what to ask of a model.
type Task int

// The tasks. None changes a locked cell.
const (
	Fill       Task = iota // the erased cells, and nothing else
	Regenerate             // every cell that is not locked
	Vary                   // a random share of the cells that are not locked
	Deepen                 // a few cells, to make the level deeper
	Furnish                // the goals, the boxes and the player
)

// redrawBudget is the evaluations for a suggestion that has a depth to aim at. The
// best that they reach is offered, where a request's own budget would search for a minute.
const redrawBudget = 1500

// Request is a task for a generator, on the level as it stood. Later edits do not change it.
type Request struct {
	request.Request
	task   Task
	board  sokoban.Board
	locked []bool
}

// Request adds the level and its locks to a request, of which Variation counts
// only for Vary, Changes only for Deepen, and Boxes for neither.
func (e *Editor) Request(task Task, r request.Request) (Request, error) {
	count := e.board.Count()
	boxes := max(count.Boxes, count.Goals)
	if count.Masked > 0 {
		boxes = max(boxes, e.whole)
	}
	switch {
	case task == Deepen && boxes == 1:
		return Request{}, errors.New("a level with one box has depth 1, however it is changed: add a box and a goal first")
	case task == Fill && count.Masked == 0:
		return Request{}, errors.New("there is nothing to fill: erase some cells inside the border first")
	case !slices.Contains(e.locked, false):
		return Request{}, errors.New("every cell is locked, so there is nothing to change")
	case (task == Vary || task == Deepen) && count.Masked == 0 && !e.board.Enclosed():
		return Request{}, errors.New("the walls have a gap: close it first")
	}
	if task == Vary || task == Deepen || r.Boxes == 0 && (task == Regenerate || task == Fill && e.whole > 0) {
		r.Boxes = boxes
	}
	if task != Vary {
		r.Variation = 0
	}
	if task != Deepen {
		r.Changes = 0
	}
	switch task {
	case Deepen:
		r.Change = request.Deepen
		onGoals := e.board.Cells(func(cell int) bool { return e.board.Tiles[cell] == sokoban.BoxOnGoal })
		r.OnGoals = new(max(boxes/3, len(onGoals)))
	case Furnish:
		r.Change = request.Furnish
	default:
		if !design.IsLarge(e.board.Width, e.board.Height, max(boxes, r.Boxes)) {
			r.Budget = cmp.Or(r.Budget, redrawBudget)
		}
	}
	return Request{r, task, e.board, e.locked}, nil
}

// window is the part of a level's board that a generator is given: all of it, or less
// where its margins would not fit. It may reach past a board that is very small.
type window struct{ top, left, width, height int }

func (r Request) window(mostWidth, mostHeight int) (w window, err error) {
	top, left, bottom, right := contents(r.board)
	if r.task != Regenerate && !design.IsLarge(right-left+1, bottom-top+1, 0) { // margins must not cost a level its depth
		mostWidth = min(mostWidth, design.MaxSmallSide)
		mostHeight = min(mostHeight, design.MaxSmallSide)
	}
	w.left, w.width = span(r.board.Width, mostWidth, left, right)
	w.top, w.height = span(r.board.Height, mostHeight, top, bottom)
	if w.width > mostWidth || w.height > mostHeight {
		err = fmt.Errorf("the model draws at most %d×%d cells, and this level is %d×%d", mostWidth, mostHeight, right-left+1, bottom-top+1)
	}
	return w, err
}

// span is the part of a side that a window gets, given the first and last place
// of the contents. A short side grows at its end, where no cell changes its place.
func span(side, most, first, last int) (from, length int) {
	if side <= most {
		return 0, max(side, design.MinSide)
	}
	length = max(min(last, side-1)-max(first, 0)+1, design.MinSide)
	return min(max(first, 0), side-length), length
}

// within is the request for what lies in a window.
func (r Request) within(w window) request.Request {
	out := r.Request
	b := r.board.Clone()
	for cell, locked := range r.locked {
		row, col := cell/b.Width-w.top, cell%b.Width-w.left
		switch {
		case !locked && r.task == Regenerate:
			b.Tiles[cell] = sokoban.Masked
		case locked && 0 <= row && row < w.height && 0 <= col && col < w.width:
			out.Locked = append(out.Locked, row*w.width+col)
		}
	}
	out.From = b.Crop(w.top, w.left, w.width, w.height, sokoban.Wall).Rows()
	return out
}

// putBack lays what was made in a window on the level's board, which grows only where the floor has.
func (r Request) putBack(w window, made sokoban.Board) sokoban.Board {
	width, height := r.board.Width, r.board.Height
	for cell, inside := range made.Inside() {
		if inside {
			width = max(width, w.left+cell%made.Width+2)
			height = max(height, w.top+cell/made.Width+2)
		}
	}
	b := r.board.Crop(0, 0, width, height, sokoban.Floor)
	for cell := range b.Tiles {
		row, col := cell/width, cell%width
		switch y, x := row-w.top, col-w.left; {
		case 0 <= y && y < made.Height && 0 <= x && x < made.Width:
			b.Tiles[cell] = made.Tiles[y*made.Width+x]
		case r.task != Regenerate && r.task != Vary:
		case row >= r.board.Height || col >= r.board.Width || !r.locked[row*r.board.Width+col]:
			b.Tiles[cell] = sokoban.Floor
		}
	}
	return b
}
