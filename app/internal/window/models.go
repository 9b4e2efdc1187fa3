package window

import (
	"cmp"
	"context"

	"unmask/app/internal/ui"
	"unmask/model/compute"
	"unmask/model/generate"
	"unmask/model/modelfile"
)

// modelPicker chooses among a puzzle's shipped models and model files.
type modelPicker struct {
	*ui.Field
	list    *valueList
	changed func() // may be nil
}

func (s *shell) newModelPicker(puzzle string) *modelPicker {
	p := &modelPicker{}
	p.list = newValueList(p.choose, choice{otherFile, func() { s.openFile("Open a model", modelFiles, p.choose) }})
	p.Field = ui.Row("Model", "The trained network: one that is built in, or a file that training wrote.", p.list.Select)
	var shipped []labelled
	usual := ""
	for _, name := range modelfile.Shipped(puzzle) {
		if shipped = append(shipped, labelled{name, name}); usual == "" || name == puzzle+"-small" {
			usual = name
		}
	}
	p.list.set(shipped, usual)
	return p
}

// name is what to give modelfile.Open. It is empty while there is no model.
func (p *modelPicker) name() string { return p.list.value }

// choose selects a shipped model, a file or a run folder.
func (p *modelPicker) choose(name string) {
	p.set(name)
	call(p.changed)
}

// set is choose without telling the view.
func (p *modelPicker) set(name string) { p.list.add(labelled{modelfile.Label(name), name}) }

// withGenerator opens a Sokoban model for the length of use. Call it in a job.
func withGenerator(ctx context.Context, name string, open func() (compute.Device, error), use func(*generate.Generator) error) error {
	device, err := open()
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	g, err := generate.Open(name, device)
	if err != nil {
		return err
	}
	defer g.Close()
	return use(g)
}
