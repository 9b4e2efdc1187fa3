package window

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/model/generate"
	"unmask/model/generate/gallery"
	"unmask/model/modelfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

const (
	generateKey = "generate"
	// firstBoards is the usual size of a run, and the most that opening the window starts.
	firstBoards = 48
	// chartPause keeps plotting from taking the processor that sampling needs.
	chartPause = 700 * time.Millisecond
)

// generateView fills a gallery with new levels.
type generateView struct {
	shell *shell
	form  *generateForm
	job   *job

	request generateRequest // that made the boards
	boards  *gallery.Gallery
	moved   bool            // boards have changed places since the grid was told
	kept    map[string]bool // the boards in the pack
	charted time.Time
	learned learnedWalls

	button, stop, save *ui.Button
	play, edit, keep   *ui.Button
	sort, filter       *widget.Select
	grid               *ui.Gallery
	detail             *sampleDetail
	chart              *chartPanel
	stats              [3]*ui.Stat
}

func newGenerateView(s *shell) *generateView {
	v := &generateView{shell: s, chart: s.newChart("wall-counts")}
	v.form = newGenerateForm(s, v.generate, v.switchOutput)
	v.button = ui.Primary("Generate", ui.SparkIcon, v.generateAndBrowse)
	v.stop = ui.NewButton("Stop", theme.MediaStopIcon(), func() { v.job.stop() })
	v.save = ui.NewButton("Save…", theme.DocumentSaveIcon(), v.saveShown).WithTip("Saves the boards that the gallery shows, with their solutions.")
	v.play = ui.NewButton("Play", theme.MediaPlayIcon(), v.playSelected)
	v.edit = ui.NewButton("Edit", theme.DocumentCreateIcon(), v.editSelected).WithTip("Change the level by hand, or have the model vary it.")
	v.keep = ui.NewButton("Keep", theme.ContentAddIcon(), v.keepSelected).WithTip("Adds the level to your pack. In the gallery, press K.")
	v.detail = newSampleDetail(s, container.NewGridWithRows(1, v.play, v.edit, v.keep))

	var sorts, filters []string
	for _, sort := range gallery.Sorts() {
		sorts = append(sorts, sort.Name)
	}
	for _, filter := range gallery.Filters() {
		filters = append(filters, filter.Name)
	}
	v.sort, v.filter = ui.Select(sorts, sorts[0], v.rearrange), ui.Select(filters, filters[0], v.rearrange)

	v.grid = ui.NewGallery(124, v.card)
	v.grid.OnSelected = func(i int) { v.choose(v.boards.Shown()[i]) }
	v.grid.OnOpened = func(int) { v.playSelected() }
	v.grid.OnKey = func(key fyne.KeyName) {
		call(map[fyne.KeyName]func(){fyne.KeyK: v.keepSelected, fyne.KeyE: v.editSelected, fyne.KeySpace: v.detail.scrubber.Toggle}[key])
	}
	for i := range v.stats {
		v.stats[i] = ui.NewStat("")
	}

	last := generateRequest{Settings: generate.Defaults(), Count: firstBoards}
	if saved := last; s.settings.Get(generateKey, &saved) && saved.Check() == nil {
		last = saved
	}
	v.form.fill(last)
	v.clear(last)
	return v
}

func (v *generateView) page() page {
	tools := ui.Columns([]float32{0, 0, 1, 0}, ui.Wide(160, v.filter), ui.Wide(140, v.sort), ui.NewText(""), v.save)
	stats := ui.Wide(140, ui.Card(ui.Rows([]float32{1, 1, 1}, v.stats[0], v.stats[1], v.stats[2])))
	left := ui.Rows([]float32{0, 1, 0}, tools, v.grid, ui.Tall(176, ui.Columns([]float32{1, 0}, v.chart, stats)))
	return page{
		sidebar:  v.form.sections,
		action:   ui.Columns([]float32{1, 0}, v.button, v.stop),
		content:  ui.Columns([]float32{8, 5}, left, v.detail.body),
		focus:    v.grid,
		terms:    generateTerms,
		commands: v.commands,
		started:  v.firstRun,
		shown:    v.markKept,
		drop:     v.dropModel,
	}
}

// firstRun puts boards on the first screen.
func (v *generateView) firstRun() {
	if r, err := v.form.read(); err == nil && v.form.model.name() != "" {
		r.Count = min(r.Count, firstBoards)
		v.start(r)
	}
}

func (v *generateView) generate() {
	r, err := v.form.read()
	if v.shell.fail(err) {
		return
	}
	v.start(r)
	r.From, r.Variation, r.Locked = nil, 0, nil
	v.shell.remember(generateKey, r)
}

// generateAndBrowse hands the keyboard to the gallery, as Enter in a field does not.
func (v *generateView) generateAndBrowse() {
	before := v.job
	if v.generate(); v.job != before {
		v.shell.focus(v.grid)
	}
}

// switchOutput draws the same boards again, raw or verified, so that the two can be compared.
func (v *generateView) switchOutput() {
	if r, err := v.form.read(); !v.shell.fail(err) {
		if v.form.seed.Blank() && v.boards.Boards > 0 {
			r.Seed = v.request.Seed
		}
		v.start(r)
	}
}

// generateFrom generates with a model's file or run folder.
func (v *generateView) generateFrom(model string) {
	v.form.model.choose(model)
	v.generate()
}

// restore puts back the settings that made a level, and generates from that level on.
func (v *generateView) restore(o level.Origin) {
	settings, err := generate.SettingsOf(o)
	if v.shell.fail(err) {
		return
	}
	r := generateRequest{Settings: settings, Count: min(v.request.Count, firstBoards), model: o.Model, start: o.Index, hash: o.ModelHash}
	v.form.model.choose(o.Model)
	v.form.seed.SetText(strconv.FormatUint(o.Seed, 10))
	v.form.fill(r)
	v.start(r)
}

func (v *generateView) start(r generateRequest) {
	v.job.drop()
	open, began := v.shell.device(), time.Now()
	v.job = v.shell.run("Generating", func(ctx context.Context, j *job) error {
		return withGenerator(ctx, r.model, open, func(g *generate.Generator) error { return v.work(ctx, j, g, r) })
	}, func(error) {
		v.update()
		if !v.shell.showing(v) || v.shell.status.message.Text != "" { // something that matters more was said meanwhile
			return
		}
		v.shell.say("%s from seed %d in %.1f s, with %s", ui.Plural(v.boards.Boards, "board", "boards"), r.Seed,
			time.Since(began).Seconds(), ui.Plural(v.boards.Duplicates, "duplicate", "duplicates"))
	})
	v.shell.hush()
	v.clear(r)
}

// work runs in the background, and touches the view only through its job.
func (v *generateView) work(ctx context.Context, j *job, g *generate.Generator, r generateRequest) error {
	if r.hash != "" && r.hash != g.Model().Hash() {
		j.post(func() {
			v.shell.fail(fmt.Errorf("%s has changed since it drew that level, so these boards differ", modelfile.Label(r.model)))
		})
	}
	j.progress(0, r.Count, "")
	j.post(func() { v.findWalls(g.Model()) })
	return g.Run(ctx, r.Settings, r.start, r.Count, func(s generate.Sample) error {
		j.post(func() { v.moved = v.boards.Add(s) || v.moved })
		j.latest(v.update)
		j.progress(s.Index-r.start+1, r.Count, "")
		return nil
	})
}

func (v *generateView) clear(r generateRequest) {
	v.learned.finding.drop()
	v.detail.drawnBy, v.learned.current = r.drawnBy(), false
	v.request, v.moved, v.charted = r, true, time.Time{}
	v.boards = gallery.New(v.arrangement())
	v.choose(nil)
	v.update()
}

func (v *generateView) arrangement() (gallery.Sort, gallery.Filter) {
	return gallery.Sorts()[v.sort.SelectedIndex()], gallery.Filters()[v.filter.SelectedIndex()]
}

func (v *generateView) rearrange(string) {
	v.boards.Arrange(v.arrangement())
	v.moved = true
	v.choose(nil)
	v.update()
}

func (v *generateView) choose(e *gallery.Entry) {
	changed := (e == nil) != (v.detail.entry == nil)
	v.detail.show(e)
	v.enableActions()
	if changed {
		v.shell.updateMenus()
	}
}

func (v *generateView) enableActions() {
	e := v.detail.entry
	ui.Enable(e != nil, v.play, v.edit)
	ui.Enable(e != nil && !v.kept[e.Board.String()], v.keep)
}

// update brings the screen up to date with the boards.
func (v *generateView) update() {
	shown := len(v.boards.Shown())
	if v.moved {
		v.grid.Reload(shown, v.boards.Find(v.detail.entry))
	} else {
		v.grid.Grow(shown)
	}
	if v.moved = false; v.detail.entry == nil {
		v.grid.Select(0)
	}
	switch {
	case v.boards.Boards > 0:
		v.grid.SetEmpty("No board passes this filter.")
	case v.job.running():
		v.grid.SetEmpty("Drawing…")
	default:
		v.grid.SetEmpty("Press Generate for new levels.")
	}
	ui.Enable(shown > 0, v.save)
	ui.Enable(v.job.running(), v.stop)
	v.updateStats()
	if !v.job.running() || time.Since(v.charted) > chartPause {
		v.charted = time.Now()
		v.updateChart()
	}
}

func (v *generateView) card(i int) ui.Item {
	e := v.boards.Shown()[i]
	item := ui.Item{Picture: canvas.Finished(e.Sample, false)}
	item.Badge, item.Tone = sampleVerdict(e)
	if e.Result.Status == sokoban.Solved {
		item.Caption = ui.Plural(e.Result.Pushes, "push", "pushes")
	}
	if v.kept[e.Board.String()] {
		item.Badge, item.Tone = "kept", ui.Warn
	}
	return item
}
