package generate

import (
	"cmp"
	"context"
	"strconv"

	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/level"
)

// withKind finds in the background which kind a request is for, and then brings its tab forward.
func (v *View) withKind(r request.Request, then func()) {
	v.job.Drop()
	v.update()
	v.job = window.Get(v.shell, "", func(context.Context) (generate.Kind, error) { return generate.Choose(r) }, func(kind generate.Kind) {
		v.bringForward(kind)
		then()
	})
}

// GenerateFrom generates with a model's file or run folder.
func (v *View) GenerateFrom(model string) {
	v.withKind(request.Request{Model: model}, func() {
		v.form.model.Choose(model)
		v.form.draft.SetSelectedIndex(0)
		v.generate()
	})
}

// Restore puts back the settings that made a level, and generates from that level on.
func (v *View) Restore(o level.Origin) {
	r, err := request.Of(o)
	if v.shell.Fail(err) {
		return
	}
	v.withKind(r, func() {
		s := settingsOf(r)
		s.start = o.Index
		s.Count = firstCount
		if r.From != nil {
			s.Count = 1
		}
		v.form.fill(s)
		v.form.model.Choose(cmp.Or(o.Model, v.form.kind.Model))
		v.form.seed.SetText(strconv.FormatUint(o.Seed, 10))
		v.start(s, o.ModelHash)
	})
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
