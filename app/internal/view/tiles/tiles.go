// Package tiles is the view for any game whose levels are grids of symbols.
package tiles

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/nn/modelfile"
	"unmask/model/puzzles"
	"unmask/model/tiles"
)

// View shows a game's examples and what a model makes of them.
type View struct {
	shell   *window.Shell
	form    *form
	board   *board
	tabs    *ui.Tabs
	gallery *ui.Gallery

	folder  string
	shelves [2][]level
	sheet   *canvas.TileSheet
	job     *window.Job
}

// The shelves.
const (
	examples = iota
	generated
)

// A level knows its alphabet, since the examples may not be the model's.
type level struct {
	tiles.Grid
	alphabet tiles.Alphabet
	title    string
}

func (l level) scene(sheet *canvas.TileSheet, aspect float64) canvas.SymbolScene {
	return canvas.SymbolScene{Width: l.Width, Cells: l.Cells, Symbols: l.alphabet.Symbols, Sheet: sheet, Aspect: aspect}
}

// New builds the view.
func New(s *window.Shell) *View {
	v := &View{shell: s}
	v.form = newForm(v)
	v.board = newBoard(v)
	v.gallery = ui.NewGallery(128, func(i int) ui.Item {
		l := v.shelf()[i]
		return ui.Item{Picture: l.scene(v.sheet, 1), Caption: l.title}
	})
	v.gallery.OnSelected = func(i int) { v.board.show(v.shelf()[i]) }
	v.tabs = ui.NewTabs(func(shelf int) {
		v.gallery.SetEmpty([]string{"Open a folder of levels: text grids, a level to a file, or Tiled's CSV layers.", "Choose a model, and press Generate."}[shelf])
		v.gallery.Reload(len(v.shelves[shelf]), -1)
	}, "Examples", "Generated")
	v.tabs.Choose(examples)
	return v
}

func (v *View) shelf() []level { return v.shelves[v.tabs.Chosen()] }

// Page implements window.View.
func (v *View) Page() window.Page {
	return window.Page{
		Sidebar: v.form.sections,
		Action:  ui.Primary("Generate", ui.SparkIcon, v.generate),
		Content: ui.Rows([]float32{1, 0, 0}, v.board.box, container.NewHBox(v.tabs), ui.Tall(166, v.gallery)),
		Focus:   v.gallery, Commands: v.commands, Drop: v.drop,
		Everywhere: func(file *window.Menu) { file.Add("Open another game's levels…", v.chooseFolder) },
	}
}

func (v *View) commands(m window.Menus) {
	shown := v.board.Cells != nil
	m.File.Add("Open a tile sheet…", v.chooseSheet).If(shown)
	m.File.Add("Save the level…", v.save).Ctrl(fyne.KeyS).If(shown)
	m.File.Add("Save the generated levels…", v.saveAll).CtrlShift(fyne.KeyS).If(v.shelves[generated] != nil)
	m.File.Add("Export a picture…", v.exportPicture).Ctrl(fyne.KeyE).If(shown)
	m.Edit.Add("Copy the level", v.copy).Key(&fyne.ShortcutCopy{}).If(shown)
	m.Own.Add("Generate", v.generate).Ctrl(fyne.KeyReturn)
	m.Own.Add("Regenerate the unlocked cells", v.regenerate).Ctrl(fyne.KeyR).If(shown)
	m.Own.Add("Train on the examples…", v.train)
	m.Own.Add("Compare orderings", v.compare)
}

// GenerateTiles chooses a model, and draws levels with it.
func (v *View) GenerateTiles(model string) { v.form.model.Choose(model) }

func (v *View) generate() { v.draw(level{}, nil) }

func (v *View) regenerate() { v.draw(v.board.level, slices.Clone(v.board.locked)) }

// draw adds levels to those generated. With locks, they keep those cells of a level.
func (v *View) draw(from level, locked []bool) {
	name, err := v.form.modelName()
	if v.shell.Fail(cmp.Or(err, v.form.Read())) {
		return
	}
	r := v.form.request
	r.Counts = strings.Fields(v.form.counts)
	r.Temperature = new(v.form.temperature)
	n := v.form.levels
	v.job.Drop()
	v.shell.Hush()
	v.job = v.shell.Run("Generating", func(ctx context.Context, j *window.Job) error {
		m, err := puzzles.OpenGenerator(name)
		if err == nil && locked != nil {
			r.Width, r.Height = from.Width, from.Height
			r.Sketch, err = m.Alphabet().Redrawing(from.Grid, from.alphabet, locked)
		}
		if err != nil {
			return err
		}
		device, err := j.Device()
		if err != nil {
			return err
		}
		return m.Generate(ctx, device, r, 0, n, func(i int, g tiles.Grid) error {
			j.Progress(i+1, n, "")
			j.Post(func() { v.add(level{g, m.Alphabet(), fmt.Sprintf("Seed %d, level %d", r.Seed, i)}, i == 0) })
			return nil
		})
	}, nil)
}

// add shelves a generated level, and shows the first of a run.
func (v *View) add(l level, first bool) {
	v.shelves[generated] = append(v.shelves[generated], l)
	if first {
		v.tabs.Choose(generated)
		v.gallery.Select(len(v.shelf()) - 1)
	} else if v.tabs.Chosen() == generated {
		v.gallery.Grow(len(v.shelf()))
	}
}

func (v *View) train() {
	if v.folder == "" {
		v.shell.Fail(errNoExamples)
		return
	}
	window.Show[view.Trainer](v.shell).TrainOn(modelfile.Tiles, v.folder)
}

func (v *View) compare() {
	if name, err := v.form.modelName(); !v.shell.Fail(err) {
		window.Get(v.shell, "", func(context.Context) (*modelfile.Model, error) { return modelfile.Open(name, "") }, func(m *modelfile.Model) {
			window.Show[view.Comparer](v.shell).CompareOrderings(m.Puzzle, name)
		})
	}
}
