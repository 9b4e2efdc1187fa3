package window

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model/compute"
	"unmask/model/generate"
	"unmask/model/modelfile"
)

const otherModel = "Open a file…"

// modelPicker chooses among a puzzle's shipped models and model files.
type modelPicker struct {
	*ui.Field
	// name is what to give modelfile.Open. It is empty while there is no model.
	name    string
	changed func() // may be nil
	names   []string
	list    *widget.Select
}

func (s *shell) newModelPicker(puzzle string) *modelPicker {
	p := &modelPicker{names: modelfile.Shipped(puzzle)}
	p.list = ui.Select(nil, "", func(label string) {
		if label != otherModel {
			p.choose(p.names[p.list.SelectedIndex()])
			return
		}
		p.relabel()
		s.openFile("Open a model", fileKind("Models", strings.TrimPrefix(modelfile.Extension, ".")), p.choose)
	})
	p.Field = ui.Row("Model", "The trained network: one that is built in, or a file that training wrote.", p.list)
	if len(p.names) > 0 {
		p.name = p.names[max(0, slices.Index(p.names, puzzle+"-small"))]
	}
	p.relabel()
	return p
}

// choose selects a shipped model, a file or a run folder.
func (p *modelPicker) choose(name string) {
	if !slices.Contains(p.names, name) {
		p.names = append(p.names, name)
	}
	p.name = name
	p.relabel()
	call(p.changed)
}

func (p *modelPicker) relabel() {
	p.list.Options, p.list.Selected = nil, ""
	for _, name := range p.names {
		label := modelLabel(name)
		if slices.Contains(p.list.Options, label) {
			label = name
		}
		p.list.Options = append(p.list.Options, label)
		if name == p.name {
			p.list.Selected = label
		}
	}
	p.list.Options = append(p.list.Options, otherModel)
	p.list.Refresh()
}

// modelLabel is a short name for a model. A run's result goes by its folder.
func modelLabel(name string) string {
	if filepath.Base(name) == modelfile.RunModel {
		name = filepath.Dir(name)
	}
	return strings.TrimSuffix(filepath.Base(name), modelfile.Extension)
}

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
