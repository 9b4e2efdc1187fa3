package design

import (
	"cmp"
	"context"
	"fmt"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
)

// MinLike is the fewest levels that Like learns from.
const MinLike = roomnet.MinLessons

// Like returns a designer that has learned a pack's look, and copies none of its levels. Whatever
// a request to it leaves open is taken, for each level, from one of the pack's. progress may be nil.
func (d *Designer) Like(ctx context.Context, boards []sokoban.Board, progress func(done float64)) (*Designer, error) {
	if progress == nil {
		progress = func(float64) {}
	}
	m, err := roomnet.Learn(ctx, d.model, boards, cap(d.workers), progress)
	if err != nil {
		return nil, fmt.Errorf("cannot learn from the pack: %w", err)
	}
	like, err := newDesigner(m, cap(d.workers))
	if err != nil {
		return nil, err
	}
	like.like = true
	return like, nil
}

// likeJobs has a job for each of the model's levels that can fill in a request.
func (d *Designer) likeJobs(ctx context.Context, r Request) (jobs []job) {
	for _, e := range d.net.Learned.Examples {
		one := r
		if r.Width == 0 && r.Height == 0 {
			one.Width, one.Height = max(e.Width, MinSide), max(e.Height, MinSide)
		}
		one.Boxes = cmp.Or(r.Boxes, e.Boxes)
		// A level's boxes suit only a size like its own, and its depth only as many boxes.
		if r.Boxes == 0 && e.Width*e.Height > 3*one.Width*one.Height/2 {
			one.Boxes = 0
		}
		if one.Depth == (request.Depth{}) && one.Boxes == e.Boxes && e.Depth > 0 && !one.large() {
			one.Depth = request.Depth{Min: max(1, e.Depth*3/4), Max: e.Depth}
			if r.OnGoals == nil {
				one.OnGoals = new(max(e.Boxes/3, e.OnGoals))
			}
		}
		if one, _, err := one.settle(ctx); err == nil && (r.Boxes == 0 || e.Boxes == r.Boxes) {
			jobs = append(jobs, job{Request: one, look: e.Style, aim: min(one.Depth.Max, e.Depth)})
		}
	}
	return jobs
}
