package arena

import (
	"fmt"
	"math"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/arena"
	"unmask/model/arena/agent"
	"unmask/model/arena/agent/trial"
	"unmask/model/arena/pixel"
)

const stepTime = 220 * time.Millisecond

// stage steps through one episode.
type stage struct {
	shell *window.Shell
	level arena.Level
	run   trial.Run

	title, facts, outcome, planName *ui.Text
	board, goal, plan               *tiles.View
	actions                         [pixel.Actions]gauge
	calls, deadEnd                  gauge
	distance                        *ui.Text
	scrubber                        *ui.Scrubber
}

// gauge is a named bar with its figure.
type gauge struct {
	name, figure *ui.Text
	meter        *ui.Meter
}

func newGauge(name string) gauge {
	return gauge{ui.NewText(name), ui.NewText("", ui.Trailing), ui.NewMeter()}
}

func (g gauge) row() fyne.CanvasObject {
	return ui.Tight(ui.Columns([]float32{0, 1, 0}, ui.Wide(74, g.name), g.meter, ui.Wide(62, g.figure)))
}

func (g gauge) set(known bool, share float64, figure string) {
	if !known {
		share = 0
		figure = "–"
	}
	g.meter.Set(share)
	g.figure.SetText(figure)
}

func (g gauge) setShare(known bool, share float64) {
	g.set(known, share, fmt.Sprintf("%.0f%%", 100*share))
}

func newStage(s *window.Shell) *stage {
	const side = 3 * pixel.Side
	st := &stage{
		shell: s, title: ui.Title("", ui.Whole), facts: ui.NewText("", ui.Muted), outcome: ui.NewText("", ui.Whole, ui.Bold),
		planName: ui.Caption("Its plan"),
		board:    tiles.NewView(side), goal: tiles.NewView(side), plan: tiles.NewView(side),
		calls: newGauge("Calls used"), deadEnd: newGauge("Dead end"), distance: ui.NewText(""),
	}
	for a := range pixel.Action(pixel.Actions) {
		st.actions[a] = newGauge(ui.Sentence(a.String()))
	}
	st.scrubber = s.NewScrubber(st.show)
	return st
}

func (st *stage) card() fyne.CanvasObject {
	picture := func(view *tiles.View, name *ui.Text) fyne.CanvasObject {
		name.Align = fyne.TextAlignCenter
		return ui.Tight(ui.Rows([]float32{0, 1}, name, view))
	}
	mind := container.NewGridWithColumns(1, ui.Caption("Its first instinct, before planning"))
	for _, g := range st.actions {
		mind.Add(g.row())
	}
	mind.Add(st.deadEnd.row())
	mind.Add(st.distance)
	mind.Add(ui.Caption("Moves imagined for this step"))
	mind.Add(st.calls.row())
	steps := container.NewHBox(
		ui.Tool("Step back (,)", theme.NavigateBackIcon(), st.back),
		ui.Tool("Step forward (.)", theme.NavigateNextIcon(), st.forward))
	return ui.Card(ui.Tight(ui.Rows([]float32{0, 1, 0},
		ui.Columns([]float32{0, 1, 0}, st.title, st.facts, st.outcome),
		ui.Pad(0, 4, ui.Columns([]float32{5, 5, 5, 6},
			picture(st.board, ui.Caption("It sees the board")), picture(st.goal, ui.Caption("and the goal")), picture(st.plan, st.planName), mind)),
		container.NewBorder(nil, nil, steps, nil, st.scrubber))))
}

// load shows the start of a level, whose run is empty if it has not been played.
func (st *stage) load(title string, level arena.Level, run trial.Run) {
	st.level = level
	st.run = run
	st.title.SetText(fmt.Sprintf("%.60s", title))
	st.facts.SetText(fmt.Sprintf("%s, solvable in %s; the limit is %d", ui.Plural(level.Crates(), "box", "boxes"), ui.Plural(level.Optimal, "step", "steps"), level.Budget))
	st.scrubber.Load(len(run.Actions), 0, stepTime)
	st.show(0)
}

// judge says how the run ended.
func (st *stage) judge(animate bool) {
	switch {
	case st.run.NotPlayed:
		st.outcome.Set(fmt.Sprintf("It cannot play %d-pixel tiles", st.level.Tile()), ui.Bad)
	case st.run.Solved:
		st.outcome.Set("Solved in "+ui.Plural(st.run.Steps, "step", "steps"), ui.Good)
	case st.run.ExactDeadlock:
		st.outcome.Set("Failed: a deadlock", ui.Bad)
	default:
		st.outcome.Set("Failed: out of steps", ui.Bad)
	}
	if animate {
		st.scrubber.Play()
	}
}

func (st *stage) back()    { st.step(-1) }
func (st *stage) forward() { st.step(1) }

func (st *stage) step(by int) {
	st.scrubber.Pause()
	st.scrubber.Seek(st.scrubber.At() + by)
}

// show draws the position after so many steps, and the thought behind the next.
func (st *stage) show(steps int) {
	if st.level.Crates() == 0 { // none is loaded yet
		return
	}
	episode, err := st.level.Replay(st.run.Actions[:steps])
	if st.shell.Fail(err) {
		return
	}
	var thought agent.Thought
	known := steps < len(st.run.Thoughts)
	plan := "No plan"
	distance := ""
	if known {
		thought = st.run.Thoughts[steps]
		plan = "Its plan so far: "
		if thought.Complete {
			plan = "Its plan to the goal: "
		}
		plan += ui.Plural(len(thought.Plan), "step", "steps")
		distance = "It expects " + ui.Plural(int(math.Round(thought.Distance)), "more step", "more steps")
	} else if steps < len(st.run.Actions) {
		plan = "The moves that follow"
		for _, letter := range st.run.Actions[steps:] {
			thought.Plan = append(thought.Plan, pixel.ActionOf(letter))
		}
	}
	st.planName.SetText(plan)
	st.distance.SetText(distance)
	seen := episode.Observe()
	st.board.Set(canvas.Frame{Pixels: &seen.Board})
	st.goal.Set(canvas.Frame{Pixels: &seen.Goal})
	st.plan.Set(canvas.Frame{Pixels: &seen.Board, Route: episode.Trace(thought.Plan), Side: st.level.Board().Width})
	for a, g := range st.actions {
		g.name.Bold = strings.HasPrefix(st.run.Actions[steps:], string(pixel.Action(a).Letter()))
		g.name.Tone = ui.Plain
		if g.name.Bold {
			g.name.Tone = ui.Accent
		}
		g.name.Refresh()
		g.setShare(known, thought.Policy[a])
	}
	st.deadEnd.setShare(known, thought.DeadEnd)
	st.calls.set(known, float64(thought.Calls)/agent.MaxCalls, fmt.Sprintf("%d/%d", thought.Calls, agent.MaxCalls))
}
