package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/level"
	"unmask/model/train"
)

const (
	dataKey = "train_data"
	// openPack stands in the list for the levels of the Pack view. No path holds a NUL.
	openPack = "\x00pack"
)

// dataPicker chooses what a run learns from, and gets Sokoban levels for it.
type dataPicker struct {
	shell         *window.Shell
	field         *ui.Field
	list          *view.ValueList
	note          *ui.Note
	buttons       *fyne.Container
	download, new *ui.Button

	preset  train.Preset
	corpora []string          // in the user's folder
	picked  map[string]string // by puzzle, once the user has chosen; remembered
	job     *window.Job
	url     string // empty for Boxoban's own
}

func newDataPicker(s *window.Shell) *dataPicker {
	d := &dataPicker{shell: s, note: ui.NewNote(""), picked: map[string]string{}}
	s.Settings.Get(dataKey, &d.picked)
	if d.picked == nil { // the settings say null
		d.picked = map[string]string{}
	}
	pick := func(path string) { d.pick(d.preset.Puzzle, path) }
	d.list = view.NewValueList(pick).Files(s, "Open training data", window.FileKind{}).Folders(s, "Open a folder of training data")
	d.field = ui.Row("Data", "The boards to learn from. A part is held out, to measure the validation loss.", d.list.Select)
	d.download = ui.NewButton("Boxoban", theme.DownloadIcon(), d.fetch).WithTip("Download the 450,000 levels that the paper trained on")
	d.new = ui.NewButton("Make…", theme.ContentAddIcon(), d.askRecipe).WithTip("Make levels to train on, with no download")
	d.buttons = container.NewGridWithColumns(2, d.download, d.new)
	return d
}

func (d *dataPicker) pick(puzzle, path string) {
	d.picked[puzzle] = path
	if path == openPack {
		delete(d.picked, puzzle)
	}
	d.shell.Remember(dataKey, d.picked)
	d.refresh()
}

// scan looks for corpora in the user's folder.
func (d *dataPicker) scan() {
	window.Get(d.shell, "", func(context.Context) ([]string, error) { return corpus.List(), nil }, func(found []string) {
		d.corpora = found
		d.refresh()
	})
}

func (d *dataPicker) refresh() {
	note := ui.Sentence(d.preset.Data) + "."
	offline := corpus.DefaultRecipe()
	var items []view.Item
	for _, path := range d.corpora {
		items = append(items, view.Item{Label: filepath.Base(path), Value: path})
	}
	switch d.preset.Puzzle {
	case modelfile.Sokoban:
		if !slices.Contains(d.corpora, offline.Path()) {
			items = append(items, view.Item{Label: "New levels", Value: offline.Path()})
		}
	case modelfile.Design:
		items = slices.Insert(items, 0, view.Item{Label: "The open pack", Value: openPack})
	case modelfile.Maze:
		items = []view.Item{{Label: "Generated"}}
	default:
		items = []view.Item{{Label: "None yet"}}
	}
	d.list.Set(items, items[0].Value)
	if path, ok := d.picked[d.preset.Puzzle]; ok {
		d.list.Add(view.Item{Label: filepath.Base(path), Value: path})
	}
	if d.list.Value == offline.Path() && !slices.Contains(d.corpora, offline.Path()) {
		note = fmt.Sprintf("%s levels will be made first.", ui.Count(offline.Count))
	} else if d.list.Value == openPack {
		note = "The pack is empty: keep or open some levels."
		if n := len(window.Find[view.Pack](d.shell).Project().Entries); n > 0 {
			note = ui.Plural(n, "level", "levels") + ", as the pack stands when training starts."
		}
	} else if d.list.Value != "" {
		note = filepath.Base(d.list.Value) // the list has room for only its start
	}
	d.note.SetText(note)
	ui.Show(d.preset.Puzzle == modelfile.Sokoban, d.buttons)
	ui.Show(d.preset.Puzzle != modelfile.Arena, d.field, d.note) // the agent makes its own
	ui.Enable(!d.job.Running(), d.download, d.new)
}

// pack is a copy of the open pack's levels, for a job.
func (d *dataPicker) pack() (*level.Pack, error) {
	p := &level.Pack{}
	for _, e := range window.Find[view.Pack](d.shell).Project().Entries {
		p.Levels = append(p.Levels, level.Level{Board: e.Board})
	}
	if len(p.Levels) < 2 {
		return nil, errors.New("the pack needs at least two levels to learn from: open a pack, or choose a file under Data")
	}
	return p, nil
}

// get runs work that writes a corpus to path, and then chooses it.
func (d *dataPicker) get(label, path string, work func(context.Context, *window.Job) error) {
	d.job = d.shell.Run(label, work, func(err error) {
		if err == nil {
			d.pick(modelfile.Sokoban, path)
			d.shell.Say("Saved %s", path)
		}
		d.scan()
		d.shell.UpdateMenus()
	})
	d.refresh()
	d.shell.UpdateMenus()
}

func (d *dataPicker) fetch() {
	download := corpus.Download{URL: d.url}
	download.Path, _ = corpus.BoxobanPath()
	d.get("Downloading Boxoban", download.Path, func(ctx context.Context, j *window.Job) error {
		download.Progress = func(p corpus.FetchProgress) {
			switch {
			case p.Checking:
				j.Progress(0, 0, "checking the levels")
			case p.Failed != nil:
				j.Progress(0, 0, fmt.Sprintf("attempt %d failed; trying again", p.Attempt))
			default:
				j.Progress(int(p.Bytes>>10), int(p.Total>>10), fmt.Sprintf("%.1f MB", float64(p.Bytes)/1e6))
			}
		}
		_, err := download.Run(ctx)
		return err
	})
}

func (d *dataPicker) askRecipe() {
	r := corpus.DefaultRecipe()
	var f ui.Form
	fields := container.NewVBox(
		ui.NewNote("Boxes are pulled off their goals in random rooms, so every level is solvable."),
		ui.Row("Width", "In cells, walls included.", f.Int(&r.Width, corpus.MinMadeSide, corpus.MaxMadeSide)),
		ui.Row("Height", "In cells, walls included.", f.Int(&r.Height, corpus.MinMadeSide, corpus.MaxMadeSide)),
		ui.Row("Boxes", "How many each level has.", f.Int(&r.Boxes, 1, corpus.MaxMadeBoxes)),
		ui.Row("Levels", "How many to make.", f.Int(&r.Count, 1, corpus.MaxMade)),
		ui.Row("Seed", "The same seed makes the same levels.", f.Uint64(&r.Seed)))
	d.shell.Confirm("Make levels to train on", ui.Wide(300, fields), "Make", func() error {
		if err := cmp.Or(f.Read(), r.Validate()); err != nil {
			return err
		}
		d.get("Making levels", r.Path(), func(ctx context.Context, j *window.Job) error {
			return r.WriteFile(ctx, r.Path(), func(made int) { j.Progress(made, r.Count, "") })
		})
		return nil
	})
}
