package design

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/solver"
	"unmask/model/sokoban/tidy"
)

// maker is what the making of a small level and of a large one have in common.
type maker struct {
	job
	worker
	plan    // of the attempt
	ctx     context.Context
	learned roomnet.Learned
	rand    *rand.Rand

	best        sample.Sample
	met         bool // the best meets the request
	evaluations int
	shrunk      int // by how many rows and columns the sketch is smaller than the request allows
	fault       error
}

func newMaker(ctx context.Context, j job, w worker, learned roomnet.Learned) *maker {
	m := &maker{job: j, worker: w, ctx: ctx, learned: learned}
	seed := j.Seed
	if j.earlier != nil {
		seed = ^seed
	}
	m.rand = diffusion.Stream(seed, uint64(j.origin.Index))
	if j.Draft == request.RandomDrafter {
		m.drafter = new(roomnet.Drafter)
	}
	m.drafter.Reset()
	m.targetDepth = m.chooseTarget()
	return m
}

// chooseTarget is the depth at which a climb ends. Less will do in the end, if the request allows it.
func (m *maker) chooseTarget() int {
	switch {
	case m.Boxes == 1:
		return 1
	case m.Depth.Deepest:
		return request.MaxDepth
	case m.Depth.Max > 0:
		return cmp.Or(m.targetDepth, m.Depth.Min+m.rand.IntN(m.Depth.Max-m.Depth.Min+1))
	case m.Depth.Min == 1 && m.source != nil && m.Change != request.Vary:
		return DepthAt(m.Width, m.Height, m.Boxes, usualScale).Min
	}
	return max(m.Depth.Min, m.Boxes-*m.OnGoals)
}

// err is why the making has to end at once, if it has.
func (m *maker) err() error { return cmp.Or(m.drafter.Err, m.ctx.Err(), m.fault) }

// result is the level, or the best that was reached and why that is not enough.
func (m *maker) result() (sample.Sample, error) {
	s := m.best
	s.Index = m.origin.Index
	s.Evaluations = m.evaluations
	if !m.met {
		s.Miss = m.miss(s)
	}
	return s, m.err()
}

// nextSketch masks the cells that a draft is to draw.
func (m *maker) nextSketch() sokoban.Board {
	sketch := m.sketch.Clone()
	if m.Change == request.Vary {
		sketch = m.source.room()
		m.mask(sketch, sketch.Cells(func(cell int) bool { return m.rand.Float64() < m.Variation || sketch.Tiles[cell] == sokoban.Masked })...)
	}
	m.makeFloor(sketch, m.outline, keptOutline)
	return sketch
}

// makeFloor makes floor of a share of some cells, and of their mirror images.
func (m *maker) makeFloor(sketch sokoban.Board, cells []int, share float64) {
	for _, cell := range cells {
		if m.rand.Float64() < share {
			m.condition.Paint(sketch, sokoban.Floor, cell)
		}
	}
}

// free reports whether a cell may change.
func (m *maker) free(cell int) bool { return m.sketch.Tiles[cell] == sokoban.Masked }

// mask hides those of the cells that are free, and their mirror images.
func (m *maker) mask(room sokoban.Board, cells ...int) {
	m.condition.Paint(room, sokoban.Masked, filter(cells, m.free)...)
}

// filter lists those of some cells that pass a test.
func filter(cells []int, test func(cell int) bool) []int {
	return slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return !test(cell) })
}

// pick draws one of some cells, all alike.
func (m *maker) pick(cells []int) int { return cells[m.rand.IntN(len(cells))] }

// drawCell draws one of some cells by their log odds, or gives -1 if there is none.
func (m *maker) drawCell(odds []float32, cells []int) int {
	logits := make([]float32, len(cells))
	for i, cell := range cells {
		logits[i] = odds[cell]
	}
	p := make([]float64, len(cells))
	if len(cells) == 0 || !diffusion.Softmax(p, logits, 1) {
		return -1
	}
	return cells[diffusion.Draw(p, m.rand)]
}

// draft has the model draw a sketch, and films that on boards of the request's size. There is no film unless the room came out whole.
func (m *maker) draft(sketch sokoban.Board, temperature float64) (room sokoban.Board, film []sample.Frame) {
	steps := max(4, min(int(callsPerCell*float64(sketch.Count().Masked)), mostDraftCalls))
	room, reveals, whole := m.drafter.Draft(sketch, m.condition, roomnet.Sampling{Ordering: m.Ordering, Temperature: temperature, Steps: steps}, m.rand)
	if !whole {
		return room, nil
	}
	b := sketch.Crop(m.bounds(), sokoban.Wall)
	certainty := slices.Repeat([]float32{1}, len(b.Tiles))
	for i, r := range reveals {
		if i == 0 || r.Step != reveals[i-1].Step {
			film = append(film, sample.Frame{Board: b.Clone(), Certainty: slices.Clone(certainty)})
		}
		cell := b.Cell(sketch.Point(r.Cell))
		b.Tiles[cell] = r.Token
		certainty[cell] = r.Probability
	}
	return room, append(film, sample.Frame{Board: b, Certainty: certainty})
}

// redraw has the model fill a room's masked cells, and reports whether the room is then whole.
func (m *maker) redraw(room sokoban.Board, temperature float64, steps int) bool {
	m.drafter.Draw(room, m.condition, roomnet.Sampling{Temperature: temperature, Steps: steps}, m.rand)
	return m.drafter.Err == nil && roomnet.Join(room, m.condition, m.free)
}

// copies reports whether a level is another's work: one that the model learned from, or the room of
// such a level unless the user drew it, or the very room that was to be varied.
func (m *maker) copies(b sokoban.Board) bool {
	if m.Change == request.Vary && m.source.frame.Ground().Equal(b.Ground()) {
		return true
	}
	return m.learned.Has(roomnet.LevelFingerprint(b)) || m.source == nil && m.learned.Has(roomnet.WallsFingerprint(b))
}

// keep finishes a level, given as a sample of its board, solution, depth and film so far, and makes it
// the best. It reports false for one that meets the request, but is too like an earlier one of the run.
func (m *maker) keep(s sample.Sample, met bool) bool {
	src := m.source
	if src == nil {
		src = &source{board: s.Board, frame: s.Board, userLocked: make([]bool, len(s.Board.Tiles))}
	}
	laid := src.lay(s.Board)
	s.Film = append(slices.Clip(s.Film), sample.Frame{Board: laid.Crop(m.bounds(), sokoban.Floor), Depth: s.Depth})
	if m.source == nil {
		laid = tidy.Walls(s.Board.Compact())
	}
	s.Board = laid
	s.Result = solver.Replayed(s.Board, s.Result.Solution)
	if s.Result.Status != solver.Solved {
		m.fault = fmt.Errorf("level %d of seed %d does not replay, which is a fault in this program", m.origin.Index, m.Seed)
	}
	s.Index = m.origin.Index
	s.Origin = m.origin
	s.Evaluations = m.evaluations
	if met && m.earlier != nil && m.earlier.refuses(m.job, s) {
		return false
	}
	m.best, m.met = s, met
	return true
}
