package window

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/model/agent/trial"
	"unmask/model/arena"
	"unmask/model/modelfile"
)

// arenaPlayers names trial.Kinds, in their order.
var arenaPlayers = []string{"Planner", "Policy alone", "Random"}

// arenaOpener is the level on the first screen: one with three boxes.
const arenaOpener = 64

type arenaView struct {
	shell *shell

	set     arena.Set
	setName string
	origin  string // the choice under Levels that gave the set
	// watched is one of trial.Kinds, or the name behind a replay.
	watched trial.Kind
	runs    map[trial.Kind]map[int]trial.Run // by level
	reports []trial.Report                   // of the games over the whole set

	loading, trying, playing *job
	playNext                 bool // once the levels have loaded

	model          *modelPicker
	player, source *widget.Select
	seed           *ui.Entry
	baselines      *widget.Check
	summary        *ui.Note
	stage          *arenaStage
	tabs           *ui.Tabs
	gallery        *ui.Gallery
	standings      *arenaStandings
	chart          *chartPanel
}

func newArenaView(s *shell) *arenaView {
	v := &arenaView{
		shell: s, origin: arenaFromSeed, model: s.newModelPicker(modelfile.Arena), seed: ui.NewEntry(1),
		summary: ui.NewNote(""), stage: newArenaStage(s), chart: s.newChart("arena-tiers"),
	}
	v.model.changed = func() {
		v.forget()
		v.showLevel(true)
	}
	v.player = ui.Select(arenaPlayers, arenaPlayers[0], func(string) { v.watch(v.kind()) })
	v.source = ui.Select([]string{arenaFromSeed, arenaFromRound}, arenaFromSeed, func(string) { v.loadSource() })
	v.seed.SetText("1")
	v.seed.OnChanged = func(string) { v.loadSource() }
	v.seed.OnSubmitted = func(string) { v.playAll() }
	v.gallery = ui.NewGallery(76, v.item)
	v.gallery.OnSelected = func(int) { v.showLevel(true) }
	v.gallery.OnOpened = func(int) { v.stage.scrubber.Toggle() }
	v.gallery.OnKey = func(key fyne.KeyName) {
		switch key {
		case fyne.KeySpace:
			v.stage.scrubber.Toggle()
		case fyne.KeyComma:
			v.stage.step(-1)
		case fyne.KeyPeriod:
			v.stage.step(1)
		}
	}
	v.standings = newArenaStandings(s, v.loadReplay)
	v.tabs = ui.NewTabs(func(tab int) {
		ui.Show(tab == 0, v.gallery)
		if ui.Show(tab == 1, v.standings.panel); tab == 1 {
			v.standings.refresh()
		}
	}, "Levels", "Leaderboard")
	v.standings.panel.Hide()
	v.forget()
	return v
}

func (v *arenaView) page() page {
	var baselines *ui.Field
	baselines, v.baselines = ui.Check("Play the baselines too", "After the chosen player, let the other two play the same levels.", true, nil)
	lists := ui.Card(ui.Rows([]float32{0, 1}, v.tabs, container.NewStack(v.gallery, v.standings.panel)))
	return page{
		sidebar: []fyne.CanvasObject{
			ui.Section("Agent", v.model.Field,
				ui.Row("Player", "The planner searches positions that the network imagines. The policy alone takes the network's first choice. Random is blind.", v.player),
				v.shell.devicePicker()),
			ui.Section("Benchmark",
				ui.Row("Levels", "100 levels of rising difficulty: those of a seed, or those of the round that this computer hosts, whose games go on the leaderboard.", v.source),
				ui.Row("Seed", "Any text. The same seed gives the same levels.", v.seed),
				baselines,
				ui.NewButton("Try the editor's level", theme.DocumentCreateIcon(), v.tryEdited).WithTip("It has to fit in 8×8 with its walls")),
			v.summary,
		},
		action:   ui.Primary("Play every level", theme.MediaPlayIcon(), v.playAll),
		content:  ui.Rows([]float32{6, 5}, v.stage.card(), ui.Columns([]float32{4, 3}, lists, v.chart)),
		focus:    v.gallery,
		terms:    arenaTerms,
		commands: v.commands,
		shown: func() {
			if v.set == nil && !v.loading.running() {
				v.loadSource()
			}
		},
	}
}

func (v *arenaView) commands() []command {
	return []command{
		{menu: fileMenu, label: "Open arena levels…", do: v.openSet},
		{menu: fileMenu, label: "Open an arena database…", do: v.openDatabase},
		{menu: fileMenu, label: "Export the chart…", do: v.chart.export},
		{menu: ownMenu, label: "Play every level", key: ctrl(fyne.KeyReturn), do: v.playAll},
		{menu: ownMenu, label: "Try the editor's level", key: ctrl(fyne.KeyT), do: v.tryEdited},
		{menu: ownMenu},
		{menu: ownMenu, label: "Step back", key: ctrl(fyne.KeyLeftBracket), do: func() { v.stage.step(-1) }},
		{menu: ownMenu, label: "Step forward", key: ctrl(fyne.KeyRightBracket), do: func() { v.stage.step(1) }},
		{menu: ownMenu},
		{menu: ownMenu, label: "Levels or leaderboard", key: ctrl(fyne.KeyL), do: v.switchList},
	}
}

func (v *arenaView) switchList() {
	v.tabs.Choose(1 - v.tabs.Chosen())
	v.shell.focus([]fyne.Focusable{v.gallery, v.standings.list}[v.tabs.Chosen()])
}

// playWith lets a model file play.
func (v *arenaView) playWith(model string) { v.model.choose(model) }

func (v *arenaView) kind() trial.Kind { return trial.Kinds()[max(0, v.player.SelectedIndex())] }

func (v *arenaView) replaying() bool { return !slices.Contains(trial.Kinds(), v.watched) }

// watch shows a player's runs.
func (v *arenaView) watch(player trial.Kind) {
	v.watched = player
	v.gallery.Reload(len(v.set), v.gallery.Selected())
	v.showLevel(true)
}

func (v *arenaView) item(index int) ui.Item {
	item := ui.Item{Picture: canvas.Scene{Board: v.set[index].Board()}, Caption: fmt.Sprint(index + 1)}
	if run, played := v.runs[v.watched][index]; played && run.Solved {
		item.Badge, item.Tone = "solved", ui.Good
	} else if played {
		item.Badge, item.Tone = "failed", ui.Bad
	}
	return item
}

// showLevel puts the selected level on the stage, and has it played if it has not been.
func (v *arenaView) showLevel(animate bool) {
	v.trying.drop()
	index := v.gallery.Selected()
	if index < 0 || index >= len(v.set) {
		return
	}
	title := fmt.Sprint("Level ", index+1)
	if len(v.set) == 1 {
		title = v.setName
	}
	level, kind := v.set[index], v.watched
	if v.replaying() {
		title += ", played by " + string(kind)
	}
	run, played := v.runs[kind][index]
	switch {
	case played:
		v.stage.load(title, level, run, animate)
	case v.replaying():
		v.stage.wait(title, level, "Not played")
	case v.playing.running():
		v.stage.wait(title, level, "Waiting for its turn…")
	default:
		v.stage.wait(title, level, "Thinking…")
		try := v.trial([]trial.Kind{kind}, arena.Set{level})
		v.trying = v.shell.run("", func(ctx context.Context, j *job) error {
			_, err := try(ctx, func(_ trial.Kind, r trial.Run) {
				r.Index = index
				j.post(func() { v.keep(kind, r) })
			})
			return err
		}, func(err error) {
			if err != nil {
				v.stage.wait(title, level, "Not played")
				return
			}
			v.gallery.Reload(len(v.set), index)
			v.showLevel(animate)
		})
	}
}

func (v *arenaView) keep(player trial.Kind, run trial.Run) {
	if v.runs[player] == nil {
		v.runs[player] = map[int]trial.Run{}
	}
	v.runs[player][run.Index] = run
}

// forget drops all results, which belong to a model and a set.
func (v *arenaView) forget() {
	v.playing.drop()
	v.trying.drop()
	v.runs, v.reports, v.watched = map[trial.Kind]map[int]trial.Run{}, nil, v.kind()
	v.gallery.Reload(len(v.set), v.gallery.Selected())
	v.showReports()
}
