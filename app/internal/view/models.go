package view

import (
	"slices"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

// ModelPicker chooses among a puzzle's shipped models, finished runs and model files.
type ModelPicker struct {
	*ui.Field
	list    *ValueList
	Changed func() // may be nil
}

// NewModelPicker starts on the puzzle's usual model, and lists those of other puzzles last.
func NewModelPicker(s *window.Shell, puzzle string, others ...string) *ModelPicker {
	p := &ModelPicker{}
	p.list = NewValueList(func(string) { ui.Call(p.Changed) }).Files(s, "Open a model", ModelFiles)
	p.Field = ui.Row("Model", "The trained network: one that is built in, a finished run, or a file that training wrote.", p.list.Select)
	puzzles := append([]string{puzzle}, others...)
	var shipped []Item
	usual := ""
	for _, each := range puzzles {
		for _, name := range modelfile.Shipped(each) {
			shipped = append(shipped, Item{name, name})
			if usual == "" || name == puzzle+"-small" {
				usual = name
			}
		}
	}
	p.list.Set(shipped, usual)
	s.WatchTrained(func(runs []train.Trained) {
		p.list.Offer(slices.Concat(shipped, TrainedItems(runs, func(run train.Trained) bool { return slices.Contains(puzzles, run.Puzzle) })))
	})
	return p
}

// TrainedItems lists the newest of the finished runs that suit a list of models.
func TrainedItems(runs []train.Trained, suits func(train.Trained) bool) (items []Item) {
	const most = 12
	for _, run := range runs {
		if suits(run) && len(items) < most {
			items = append(items, Item{modelfile.Label(run.Path), run.Path})
		}
	}
	return items
}

// Name is what to give modelfile.Open. It is empty while there is no model.
func (p *ModelPicker) Name() string { return p.list.Value }

// Choose selects a shipped model, a file or a run folder.
func (p *ModelPicker) Choose(name string) { p.list.Choose(name) }

// Set is Choose without telling the view.
func (p *ModelPicker) Set(name string) { p.list.Add(Item{modelfile.Label(name), name}) }
