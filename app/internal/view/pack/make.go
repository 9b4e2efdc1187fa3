package pack

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
)

// risingForm asks for a rising pack. It keeps what was last typed.
type risingForm struct {
	ui.Form
	request     request.Request
	body        fyne.CanvasObject
	count, high *ui.Number
	model       *view.ModelPicker
}

func newRisingForm(s *window.Shell) *risingForm {
	f := &risingForm{request: request.Request{Rising: 30, Difficulty: design.UsualRange}, model: view.NewModelPicker(s, modelfile.Design)}
	f.count = f.Int(&f.request.Rising, 1, design.MaxRising)
	low := f.Float(&f.request.Difficulty.Low, 0, 100).Named("the first difficulty")
	f.high = f.Float(&f.request.Difficulty.High, 0, 100).Named("the last difficulty")
	f.body = ui.Wide(400, container.NewVBox(
		ui.Row("How many", "The number of levels to make.", f.count),
		ui.Row("From, to", "The difficulties of the first level and the last, from 0 to 100.", container.NewGridWithColumns(2, low, f.high)),
		ui.Row("Seed", "The same seed makes the same levels.", view.Seed(&f.Form, &f.request.Seed)),
		f.model.Field,
		ui.NewNote("The levels start with few boxes, climb with an easier one now and then, and join the end of the pack. Below 20 is gentle, 50 is moderate, and from 80 is fiendish and takes some seconds a level.")))
	return f
}

func (v *View) askRising() {
	v.shell.Confirm("Make a rising pack", v.rising.body, "Make the levels", func() error {
		err := v.rising.Read()
		if r := v.rising.request; err == nil {
			v.make("Making the levels", r, func(levels []level.Level) { v.addRising(r, levels) })
		}
		return err
	})
	v.shell.Focus(v.rising.count)
}

func (v *View) addRising(r request.Request, levels []level.Level) {
	first := v.project.NextNumber()
	for i := range levels {
		levels[i].Title = strconv.Itoa(first + i)
	}
	v.insertAt(len(v.project.Entries), levels)
	added := ui.Plural(r.Rising, "rising level", "rising levels")
	if len(levels) < r.Rising {
		added = fmt.Sprintf("only %s of %s", ui.Count(len(levels)), added)
	}
	v.shell.Say("Added %s from seed %d", added, r.Seed)
}

func (v *View) fillGap() {
	before, wanted, ok := v.project.Gap(v.project.Index(v.selected))
	if !ok {
		v.shell.Say("No level is enough harder than the one before it to leave a gap")
		return
	}
	next := v.project.Entries[before].ID
	v.make("Making a level for the gap", request.Request{Seed: view.FreshSeed(), Difficulty: request.Around(wanted)}, func(levels []level.Level) {
		at := v.project.Index(next)
		if at < 0 { // it was removed meanwhile
			at = min(before, len(v.project.Entries))
		}
		levels[0].Title = v.project.TitleBetween(at)
		v.insertAt(at, levels)
		v.shell.Say("Filled the gap with a new level, no. %s", ui.Count(at+1))
	})
}

// drawAgain replaces the selected level with a new one of its difficulty, under its title.
func (v *View) drawAgain() {
	old := v.project.Entry(v.selected)
	if old == nil || !old.Rating.Rated() {
		v.shell.Say("Select a level that has a difficulty")
		return
	}
	r := request.Request{Seed: view.FreshSeed(), Difficulty: request.Around(old.Rating.Difficulty)}
	v.make("Drawing the level again", r, func(levels []level.Level) {
		at := v.project.Index(old.ID)
		if at < 0 { // it was removed meanwhile
			return
		}
		levels[0].Title = v.project.Entries[at].Title
		v.project.Replace(at, levels[0], "")
		v.did("Drew level %s again. Undo brings back the old one", ui.Count(at+1))
	})
}

// make has a level or a rising pack made, unlike the pack's levels and by the model of the
// last rising pack. It passes on any that were made, even if it is stopped or falls short.
func (v *View) make(label string, r request.Request, then func([]level.Level)) {
	if v.making.Running() {
		v.shell.Say("Levels are still being made")
		return
	}
	r.Model = v.rising.model.Name()
	for _, e := range v.project.OnCurve() {
		r.Unlike = append(r.Unlike, e.Board)
	}
	n := max(r.Rising, 1)
	var levels []level.Level
	v.making = v.shell.Run(label, func(ctx context.Context, j *window.Job) error {
		g, err := generate.Open(ctx, r, request.Machine{})
		if err != nil {
			return err
		}
		defer g.Close()
		return generate.Run(ctx, g, r, 0, n, func(s sample.Sample) error {
			j.Progress(s.Index+1, n, "")
			if s.Miss == nil {
				levels = append(levels, s.Level())
				j.Latest(func() {
					v.newest = s
					v.refresh()
				})
			}
			return nil
		})
	}, func(err error) {
		v.newest = sample.Sample{}
		if len(levels) > 0 {
			then(levels)
		}
		v.refresh()
		if !errors.Is(err, context.Canceled) {
			v.shell.Fail(err) // again, since a job that starts takes errors away
		}
	})
}
