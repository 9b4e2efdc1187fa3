package generate

import (
	"context"
	"slices"

	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
)

// taught is a generator that has learned a pack. It stays open, since learning takes a while.
type taught struct {
	generate.Generator
	request request.Request
}

// serves reports whether it learned the request's pack, from the request's model.
func (t *taught) serves(r request.Request) bool {
	return t != nil && t.request.Model == r.Model && slices.EqualFunc(t.request.Like, r.Like, sokoban.Board.Equal)
}

// open runs in a job. A generator that follows a pack is the kept one or is kept, so releasing it does nothing.
func (v *View) open(ctx context.Context, j *window.Job, r request.Request, m request.Machine, kept *taught) (g generate.Generator, release func(), err error) {
	if kept.serves(r) {
		return kept.Generator, func() {}, nil
	}
	m.Learning = func(done float64) { j.Progress(int(100*done), 100, "learning your pack") }
	g, err = generate.Open(ctx, r, m)
	switch {
	case err != nil:
		return nil, nil, err
	case r.Like == nil:
		return g, g.Close, nil
	}
	j.Post(func() { v.keepTaught(&taught{g, r}) })
	return g, func() {}, nil
}

// keepTaught takes the place of the last one, which is closed once its runs have ended.
func (v *View) keepTaught(t *taught) {
	if old := v.taught; old != nil {
		v.shell.Run("", func(context.Context, *window.Job) error {
			old.Close()
			return nil
		}, nil)
	}
	v.taught = t
	v.update()
}

// GenerateLikePack learns the look of the user's pack, and makes more levels like it.
func (v *View) GenerateLikePack() {
	r := request.Request{Like: []sokoban.Board{}}
	for _, e := range window.Find[view.Pack](v.shell).Project().Entries {
		r.Like = append(r.Like, e.Board)
	}
	kind, err := generate.Choose(r)
	if v.shell.Fail(err) || v.shell.Fail(kind.Check(r)) {
		return
	}
	v.bringForward(kind)
	v.form.give(r)
	v.shell.Relayout()
	v.generateAndBrowse()
}

// train opens Train on the preset for the chosen model.
func (v *View) train() {
	window.Show[view.Trainer](v.shell).TrainFor(v.form.kind.Puzzle, v.form.model.Name())
}
