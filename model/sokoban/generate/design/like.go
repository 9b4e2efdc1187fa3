package design

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
)

// liked is a model that has learned a pack.
type liked struct {
	key   string // the model that it was, and the pack
	model *modelfile.Model
}

// lastLiked spares the wait for someone who asks for more levels like the same pack.
var lastLiked atomic.Pointer[liked]

// learn returns a model that has learned a pack's look, and copies none of its levels. progress may be nil.
func learn(ctx context.Context, m *modelfile.Model, pack []sokoban.Board, cpu device.Device, progress func(done float64)) (*modelfile.Model, error) {
	key := fmt.Sprintf("%q %s %q", m.Name, m.Hash(), pack)
	if last := lastLiked.Load(); last != nil && last.key == key {
		return last.model, nil
	}
	if progress == nil {
		progress = func(float64) {}
	}
	tuned, err := roomnet.Learn(ctx, m, pack, cpu, progress)
	if err != nil {
		return nil, fmt.Errorf("cannot learn from the pack: %w", err)
	}
	lastLiked.Store(&liked{key, tuned})
	return tuned, nil
}

// likeJobs has a job for each level of a learned pack that can fill in what a request leaves open.
func (d *Designer) likeJobs(ctx context.Context, r request.Request) (jobs []job) {
	if !d.like || r.From != nil {
		return nil
	}
	for _, e := range d.net.Learned.Examples {
		one := r
		if r.Width == 0 && r.Height == 0 {
			one.Width, one.Height = max(e.Width, MinSide), max(e.Height, MinSide)
		}
		// A level's boxes suit only a size like its own, and its depth only as many boxes.
		if e.Width*e.Height <= 3*one.Width*one.Height/2 {
			one.Boxes = cmp.Or(r.Boxes, e.Boxes)
		}
		if one.Depth == (request.Depth{}) && one.Boxes == e.Boxes && e.Depth > 0 && !IsLarge(one.Width, one.Height, one.Boxes) {
			one.Depth = request.Depth{Min: max(1, e.Depth*3/4), Max: e.Depth}
			one.OnGoals = cmp.Or(r.OnGoals, new(max(e.Boxes/3, e.OnGoals)))
		}
		if j, err := resolve(ctx, one); err == nil && (r.Boxes == 0 || e.Boxes == r.Boxes) {
			j.likeStyle = e.Style
			j.targetDepth = min(j.Depth.Max, e.Depth)
			jobs = append(jobs, j)
		}
	}
	return jobs
}
