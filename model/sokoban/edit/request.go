package edit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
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
	task  Task
	board sokoban.Board
	locks sokoban.Board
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
	case !slices.Contains(e.locks.Tiles, hole):
		return Request{}, errors.New("every cell is locked, so there is nothing to change")
	case (task == Vary || task == Deepen) && count.Masked == 0 && !e.board.Enclosed():
		return Request{}, errors.New("the walls have a gap: close it first")
	}
	suggestsBoxes := task == Regenerate || task == Fill && e.whole > 0
	if task == Vary || task == Deepen || r.Boxes == 0 && suggestsBoxes {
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
		r.OnGoals = new(max(boxes/3, count.Placed))
	case Furnish:
		r.Change = request.Furnish
	default:
		if !design.IsLarge(e.board.Width, e.board.Height, max(boxes, r.Boxes)) {
			r.Budget = cmp.Or(r.Budget, redrawBudget)
		}
	}
	return Request{r, task, e.board, e.locks}, nil
}

// window is the part of a level's board that a generator is given: all of it, or less
// where its margins would not fit. It may reach past a board that is very small.
func (r Request) window(mostWidth, mostHeight int) (w image.Rectangle, err error) {
	level := contents(r.board)
	if r.task != Regenerate && !design.IsLarge(level.Dx(), level.Dy(), 0) { // margins must not cost a level its depth
		mostWidth = min(mostWidth, design.MaxSmallSide)
		mostHeight = min(mostHeight, design.MaxSmallSide)
	}
	within := level.Intersect(r.board.Rect())
	w.Min.X, w.Max.X = span(r.board.Width, mostWidth, within.Min.X, within.Dx())
	w.Min.Y, w.Max.Y = span(r.board.Height, mostHeight, within.Min.Y, within.Dy())
	if w.Dx() > mostWidth || w.Dy() > mostHeight {
		err = fmt.Errorf("the model draws at most %d×%d cells, and this level is %d×%d", mostWidth, mostHeight, level.Dx(), level.Dy())
	}
	return w, err
}

// span is the part of a side that a window gets, given where the contents lie.
// A short side grows at its end, where no cell changes its place.
func span(side, most, first, length int) (from, to int) {
	if side <= most {
		return 0, max(side, design.MinSide)
	}
	length = max(length, design.MinSide)
	from = min(first, side-length)
	return from, from + length
}

// within is the request for what lies in a window.
func (r Request) within(w image.Rectangle) request.Request {
	b := r.board
	if r.task == Regenerate {
		b = overlay(filled(b, sokoban.Masked), r.locks, image.Point{})
	}
	r.From = b.Crop(w, sokoban.Wall).Rows()
	r.Locked = r.locks.Crop(w, hole).Where(solid)
	return r.Request
}

// putBack lays what was made in a window on the level's board, which grows only where the floor has.
func (r Request) putBack(w image.Rectangle, made sokoban.Board) sokoban.Board {
	b := r.board
	if r.task == Regenerate || r.task == Vary {
		b = overlay(filled(b, sokoban.Floor), r.locks, image.Point{})
	}
	walls := made.Bounds(made.Marked(made.Inside())...).Inset(-1).Add(w.Min)
	return overlay(b.Crop(b.Rect().Union(image.Rectangle{Max: walls.Max}), sokoban.Floor), made, w.Min)
}
