// Package arena is the view that shows agents playing the arena.
package arena

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/arena"
	"unmask/model/arena/agent"
	"unmask/model/arena/agent/trial"
	"unmask/model/nn/modelfile"
)

// playerNames names trial.Kinds, in their order.
var playerNames = []string{"Planner", "Policy alone", "Random"}

// opener is the level on the first screen: one with three boxes.
const opener = 64

var terms = []window.Term{
	{Name: "Dead end", Meaning: "How likely the network thinks it is that the level can no longer be solved."},
	{Name: "Profile", Meaning: "The benchmark's self-assessment out of 100, from splits A to D. Five of the points are for a judge who retrains the agent, and are never given here."},
	{Name: "Calls used", Meaning: "How many moves the planner imagined for this step, out of those it is allowed. It needs none while its plan holds."},
}

type View struct {
	shell *window.Shell

	set     arena.Set
	setName string
	origin  string // the choice under Levels that gave the set
	// watched is one of trial.Kinds, or the name behind a replay.
	watched trial.Kind
	runs    map[trial.Kind]map[int]trial.Run // by level

	loading, trying, playing *window.Job
	playNext                 bool // once the levels have loaded

	model                 *view.ModelPicker
	player, source, count *widget.Select
	countField            *ui.Field
	seed                  *ui.Entry
	baselines             bool
	summary               *ui.Note
	stage                 *stage
	tabs                  *ui.Tabs
	gallery               *ui.Gallery
	standings             *standings
	chart                 *view.Chart
}

func New(s *window.Shell) *View {
	v := &View{
		shell: s, origin: fromSeed, model: view.NewModelPicker(s, modelfile.Arena), baselines: true,
		summary: ui.NewNote(""), stage: newStage(s), chart: view.NewChart(s, "arena-tiers"),
	}
	v.model.Set(agent.DefaultModel)
	v.model.Changed = func() {
		v.forget()
		v.showLevel(true)
	}
	v.player = ui.Select(playerNames, playerNames[0], func(string) { v.watch(v.kind()) })
	v.source = ui.Select(sources(), fromSeed, func(string) { v.loadSource() })
	v.count = ui.Select([]string{"5", "20", "50", "100"}, "20", func(string) { v.loadSource() })
	v.countField = ui.Row("Per split", "How many levels of each split to play.", v.count)
	v.countField.Hide()
	v.seed = ui.NewEntry(1).Submits(v.playAll)
	v.seed.SetText("1")
	v.seed.OnChanged = func(string) { v.loadSource() }
	v.gallery = ui.NewGallery(76, v.item)
	v.gallery.OnSelected = func(int) { v.showLevel(true) }
	v.gallery.OnOpened = func(int) { v.stage.scrubber.Toggle() }
	v.gallery.Keys = map[fyne.KeyName]func(){fyne.KeySpace: v.stage.scrubber.Toggle, fyne.KeyComma: v.stage.back, fyne.KeyPeriod: v.stage.forward}
	v.standings = newStandings(s, v.loadReplay)
	v.tabs = ui.NewTabs(func(tab int) {
		if tab == 1 {
			v.standings.refresh()
		}
	}, "Levels", "Leaderboard")
	v.forget()
	return v
}

func (v *View) Page() window.Page {
	lists := ui.Card(ui.Rows([]float32{0, 1}, v.tabs, v.tabs.Panes(v.gallery, v.standings.panel)))
	return window.Page{
		Sidebar: []fyne.CanvasObject{
			ui.Section("Agent", v.model.Field,
				ui.Row("Player", "The planner searches positions that the network imagines. The policy alone takes the network's first choice. Random is blind.", v.player),
				v.shell.DevicePicker()),
			ui.Section("Benchmark",
				ui.Row("Levels", "100 levels of rising difficulty: those of a seed, or those of the round that this computer hosts, whose games go on the leaderboard. Or a split, which tests one thing; playing all splits gives the 100-point profile.", v.source),
				v.countField,
				ui.Row("Seed", "Any text. The same seed gives the same levels.", v.seed),
				new(ui.Form).Check("Play the baselines too", "After the chosen player, let the other two play the same levels.", &v.baselines, nil),
				ui.NewButton("Try the editor's level", theme.DocumentCreateIcon(), v.TryEdited).WithTip("It has to fit in 8×8 with its walls")),
			v.summary,
		},
		Action:  ui.Primary("Play every level", theme.MediaPlayIcon(), v.playAll),
		Content: ui.Rows([]float32{6, 5}, v.stage.card(), ui.Columns([]float32{4, 3}, lists, v.chart)),
		Focus:   v.gallery, Terms: terms, Commands: v.commands, Shown: v.loadFirst,
	}
}

func (v *View) commands(m window.Menus) {
	m.File.Add("Open arena levels…", v.openSet)
	m.File.Add("Open an arena database…", v.openDatabase)
	m.File.Add("Export the chart…", v.chart.Export)
	m.Own.Add("Play every level", v.playAll).Ctrl(fyne.KeyReturn)
	m.Own.Add("Try the editor's level", v.TryEdited).Ctrl(fyne.KeyT)
	m.Own.Divide()
	m.Own.Add("Step back", v.stage.back).Ctrl(fyne.KeyLeftBracket)
	m.Own.Add("Step forward", v.stage.forward).Ctrl(fyne.KeyRightBracket)
	m.Own.Divide()
	m.Own.Add("Levels or leaderboard", v.switchList).Ctrl(fyne.KeyL)
}

func (v *View) switchList() {
	v.tabs.Choose(1 - v.tabs.Chosen())
	v.shell.Focus([]fyne.Focusable{v.gallery, v.standings.list}[v.tabs.Chosen()])
}

// PlayWith lets a model file play.
func (v *View) PlayWith(model string) { v.model.Choose(model) }

func (v *View) kind() trial.Kind { return trial.Kinds()[max(0, v.player.SelectedIndex())] }

func (v *View) replaying() bool { return !slices.Contains(trial.Kinds(), v.watched) }

// watch shows a player's runs.
func (v *View) watch(player trial.Kind) {
	v.watched = player
	v.gallery.Reload(len(v.set), v.gallery.Selected())
	v.showLevel(true)
}

func (v *View) item(index int) ui.Item {
	item := ui.Item{Picture: canvas.Scene{Board: v.set[index].Board()}, Caption: v.number(index)}
	switch run, played := v.runs[v.watched][index]; {
	case run.NotPlayed:
		item.Badge, item.Tone = "n/a", ui.Muted
	case run.Solved:
		item.Badge, item.Tone = "solved", ui.Good
	case played:
		item.Badge, item.Tone = "failed", ui.Bad
	}
	return item
}

// number is what a level is called: a split's levels are counted apart, as in "B3".
func (v *View) number(index int) string {
	split := v.set[index].Split
	if split == "" {
		return fmt.Sprint(index + 1)
	}
	first := slices.IndexFunc(v.set, func(l arena.Level) bool { return l.Split == split })
	return fmt.Sprintf("%s%d", split, index-first+1)
}

// showLevel puts the selected level on the stage, and has it played if it has not been.
func (v *View) showLevel(animate bool) {
	v.trying.Drop()
	index := v.gallery.Selected()
	if index < 0 || index >= len(v.set) {
		return
	}
	title := "Level " + v.number(index)
	if len(v.set) == 1 {
		title = v.setName
	}
	if v.replaying() {
		title += ", played by " + string(v.watched)
	}
	run, played := v.runs[v.watched][index]
	v.stage.load(title, v.set[index], run)
	switch {
	case played:
		v.stage.judge(animate)
	case v.replaying():
		v.stage.outcome.Set("Not played", ui.Muted)
	case v.playing.Running():
		v.stage.outcome.Set("Waiting for its turn…", ui.Muted)
	default:
		v.stage.outcome.Set("Thinking…", ui.Muted)
		v.playOne(index, animate)
	}
}

func (v *View) keep(player trial.Kind, run trial.Run) {
	if v.runs[player] == nil {
		v.runs[player] = map[int]trial.Run{}
	}
	v.runs[player][run.Index] = run
}

// forget drops all results, which belong to a model and a set.
func (v *View) forget() {
	v.playing.Drop()
	v.trying.Drop()
	v.runs = map[trial.Kind]map[int]trial.Run{}
	v.watched = v.kind()
	v.showReports(nil)
}
