// Package play is the view that plays a level.
package play

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/play"
	"unmask/model/sokoban/solver"
)

const (
	settingsKey = "play"
	moveTime    = 110 * time.Millisecond // in a solution that plays itself
)

type remembered struct {
	Warn bool `json:"warn"`
}

// advice is what the last hint said. It shows only in the position that it is about.
type advice struct {
	about sokoban.Board
	text  string
}

var terms = []window.Term{
	{Name: "Deadlock", Meaning: "A position from which the level cannot be solved, such as a box in a corner."},
	{Name: "Par", Meaning: "The fewest moves that solve the level. Where a short search could not prove it, it is the fewest found, and you may beat it."},
	{Name: "Keys", Meaning: "Z undoes, Y redoes and R restarts. H makes the next push of a solution. N and P go through the pack."},
}

type View struct {
	shell *window.Shell
	own   remembered

	level  level.Level
	source int // the level's ID in the pack, or 0
	game   *play.Game
	guide  *play.Guide
	shelf  play.Shelf
	// The solutions with the fewest moves and the fewest pushes. A Status is empty while it is being sought.
	par, fewest solver.Result

	outlook play.Outlook // for the boxes as they stand
	hand    hand
	advice  advice

	scoring, looking, advising *window.Job

	pad                   *tiles.Pad
	scrubber              *ui.Scrubber
	title, byline, news   *ui.Text
	moves, pushes, placed *ui.Stat
	best, parMoves        *ui.Stat
	games                 *widget.Select
	gamesRow              *ui.Field
	notes                 *ui.Note
	undo, redo, restart   *ui.Button
	previous, next        *ui.Button
}

func New(s *window.Shell) *View {
	v := &View{
		shell: s, own: remembered{Warn: true}, pad: tiles.NewPad(200), notes: ui.NewNote(""),
		title: ui.Title(""), byline: ui.Caption(""), news: ui.NewText("", ui.Bold, ui.Centred),
		moves: ui.NewStat("moves"), pushes: ui.NewStat("pushes"), placed: ui.NewStat("boxes on goals"), best: ui.NewStat("pushes at best"),
		parMoves: ui.NewStat("par"),
	}
	s.Settings.Get(settingsKey, &v.own)
	v.scrubber = s.NewScrubber(func(position int) {
		v.arrive()
		v.game.Seek(position)
		v.showPosition()
	})
	v.undo = ui.Tool("Undo (Z)", theme.ContentUndoIcon(), v.act((*play.Game).Undo))
	v.redo = ui.Tool("Redo (Y)", theme.ContentRedoIcon(), v.act((*play.Game).Redo))
	v.restart = ui.Tool("Restart (R)", theme.MediaReplayIcon(), v.act(func(g *play.Game) { g.Seek(0) }))
	v.previous = ui.Tool("Previous level of the pack (P)", theme.NavigateBackIcon(), func() { v.turn(-1) })
	v.next = ui.Tool("Next level of the pack (N)", theme.NavigateNextIcon(), func() { v.turn(1) })
	v.games = ui.Select(nil, "", func(string) { v.watch(v.games.SelectedIndex()) })
	v.games.PlaceHolder = "Choose one to watch"
	v.gamesRow = ui.Stacked("Saved games", "The solutions and unfinished games that came with the level.", v.games)
	v.pad.OnKey = v.key
	v.pad.OnPress = v.press
	v.pad.OnDrag = v.drag
	v.pad.OnRelease = v.release
	return v
}

func (v *View) Page() window.Page {
	header := container.NewBorder(nil, nil, nil, container.NewHBox(v.previous, v.next), container.NewVBox(v.title, v.byline))
	footer := container.NewBorder(nil, nil, container.NewHBox(v.restart, v.undo, v.redo), nil, v.scrubber)
	warn := new(ui.Form).Check("Warn of deadlocks", "Say so as soon as the level can no longer be solved from where you are.", &v.own.Warn, func() {
		v.shell.Remember(settingsKey, v.own)
		v.draw()
	})
	return window.Page{
		Sidebar: []fyne.CanvasObject{
			ui.Section("Score", container.NewGridWithColumns(2, v.moves, v.parMoves, v.pushes, v.best, v.placed)),
			ui.Section("Help", container.NewGridWithColumns(2,
				ui.NewButton("Hint", theme.HelpIcon(), v.hint).WithTip("Make the next push of a solution from here (H)"),
				ui.NewButton("Solve", theme.MediaPlayIcon(), v.solve).WithTip("Play a solution from here")), warn, v.gamesRow),
			ui.Section("Controls", ui.NewNote("Move with the arrows or WASD. Click a cell to walk there. Drag a box, or click it and then a cell, to push it.")),
			v.notes,
		},
		Action: container.NewGridWithColumns(2,
			ui.NewButton("Edit", theme.DocumentCreateIcon(), v.edit),
			ui.Primary("Keep", theme.ContentAddIcon(), v.keep).WithTip("Put the level in the pack, with your solution if you have one")),
		Content:  ui.Card(ui.Rows([]float32{0, 1, 0, 0}, header, v.pad, v.news, footer)),
		Focus:    v.pad,
		Terms:    terms,
		Commands: v.commands,
		Shown: func() {
			if v.game == nil {
				v.load(v.firstLevel())
			} else if e := window.Find[view.Pack](v.shell).Project().Entry(v.source); e != nil && !e.Board.Equal(v.level.Board) {
				v.load(e.Level, e.ID)
			} else if e != nil {
				v.level = e.Level
			}
			if v.game == nil {
				v.load(view.StarterLevel(), 0)
			}
			v.showLevel()
		},
		Hidden:  v.arrive,
		Started: v.restore,
	}
}

// PlayLevel comes to the front with a level, unless that is malformed.
func (v *View) PlayLevel(l level.Level, source int) {
	if v.load(l, source) {
		window.Show[*View](v.shell)
	}
}

// load starts a game, and reports whether the level can be played.
func (v *View) load(l level.Level, source int) bool {
	if err := l.Board.Validate(); err != nil {
		v.shell.Fail(fmt.Errorf("this level cannot be played until it is mended in the editor: %w", err))
		return false
	}
	v.arrive()
	v.game = play.New(l.Board)
	v.level = l
	v.source = source
	v.guide = play.NewGuide(l.Board, l.Solutions()...)
	v.hand = hand{box: -1}
	v.advice = advice{}
	v.seekScores()
	v.resume()
	v.showLevel()
	v.showLine()
	return true
}

// seekScores searches for what the player is measured against.
func (v *View) seekScores() {
	start, guide := v.level.Board, v.guide
	v.fewest = solver.Result{}
	v.par = solver.Result{}
	v.scoring.Drop()
	v.scoring = v.shell.Run("", func(ctx context.Context, j *window.Job) error {
		fewest := play.Look(ctx, start).Result
		j.Post(func() { v.fewest = fewest })
		j.Latest(v.draw)
		par := guide.Par(ctx)
		j.Post(func() { v.par = par })
		j.Latest(v.draw)
		return nil
	}, nil)
}

func (v *View) showLevel() {
	pack := window.Find[view.Pack](v.shell)
	index := pack.Project().Index(v.source)
	count := len(pack.Project().Entries)
	byline := view.LevelSize(v.level.Board)
	if index >= 0 {
		byline = fmt.Sprintf("%s of %s in %s · %s", ui.Count(index+1), ui.Count(count), pack.Project().Name(), byline)
	}
	if v.level.Author != "" {
		byline += " · by " + v.level.Author
	}
	v.title.SetText(view.LevelTitle(v.level, index))
	v.byline.SetText(byline)
	ui.Show(index >= 0, v.previous, v.next)
	ui.Enable(index > 0, v.previous)
	ui.Enable(index+1 < count, v.next)
	v.notes.SetText(fmt.Sprintf("%.1000s", v.level.Comment))
	var games []string
	for i, g := range v.level.Games {
		games = append(games, fmt.Sprintf("%d. %.60s", i+1, cmp.Or(g.Title, "Saved game")))
	}
	ui.Offer(v.games, games, "")
	ui.Show(len(v.level.Games) > 0, v.gamesRow)
}

// act returns a function that ends what was under way, makes a change to the game, and leaves the keyboard with the board.
func (v *View) act(change func(*play.Game)) func() {
	return func() {
		v.arrive()
		v.shell.Hush()
		v.hand.letGo()
		change(v.game)
		v.showLine()
		v.takeKeyboard()
	}
}

// settle is an act that changes nothing.
func (v *View) settle() { v.act(func(*play.Game) {})() }

func (v *View) takeKeyboard() {
	if v.shell.Showing(v) {
		v.shell.Focus(v.pad)
	}
}

func (v *View) showLine() {
	v.scrubber.Load(len(v.game.Line()), v.game.Moves(), moveTime)
	v.showPosition()
}

// showPosition draws the game, and looks ahead if a box has moved.
func (v *View) showPosition() {
	v.advising.Drop()
	v.shelve()
	if b := v.game.Board(); v.game.Pushes() != v.hand.seenPushes || !sokoban.SameBoxes(b, v.hand.seen) {
		v.hand.seen = b
		v.hand.seenPushes = v.game.Pushes()
		v.outlook = play.Outlook{}
		v.looking.Drop()
		v.looking = window.Get(v.shell, "", func(ctx context.Context) (play.Outlook, error) { return play.Look(ctx, b), nil }, func(found play.Outlook) {
			v.outlook = found
			v.draw()
		})
	}
	v.draw()
}

func (v *View) draw() {
	if v.game == nil {
		return
	}
	g, b := v.game, v.game.Board()
	scene := canvas.Scene{Board: b, Facing: g.Last()}.With(canvas.MarkSelected, v.hand.box).With(canvas.MarkStep, v.hand.trail...)
	dead := v.own.Warn && v.outlook.Status == solver.Unsolvable
	switch {
	case g.Solved():
		v.news.Set(v.praise(), ui.Good)
	case b.Equal(v.advice.about) && !dead:
		v.news.Set(v.advice.text, ui.Accent)
	case dead && g.Pushes() == 0:
		v.news.Set("This level has no solution. The editor shows the walls that would fix it.", ui.Bad)
	case dead && b.Equal(v.advice.about):
		v.news.Set(v.advice.text, ui.Bad)
	case dead:
		v.news.Set("Deadlock: the level cannot be solved from here. Z undoes, R restarts.", ui.Bad)
	default:
		v.news.SetText("")
	}
	if dead {
		scene = scene.With(canvas.MarkStuck, v.outlook.Stuck...)
	}
	v.pad.Set(scene)
	v.showScore()
	ui.Enable(g.Moves() > 0, v.undo, v.restart)
	ui.Enable(g.Moves() < len(g.Line()), v.redo)
}

func (v *View) showScore() {
	g := v.game
	count := g.Board().Count()
	v.placed.Value.SetText(fmt.Sprintf("%d of %d", count.Placed, count.Boxes))
	v.moves.SetCount(g.Moves(), "move", "moves")
	v.pushes.SetCount(g.Pushes(), "push", "pushes")
	if v.fewest.Status == solver.Solved {
		v.best.SetCount(v.fewest.Pushes, "push at best", "pushes at best")
	} else {
		v.best.Set("", "pushes at best")
	}
	switch {
	case v.par.Status != solver.Solved:
		v.parMoves.Set("", "par")
	case v.par.Proved:
		v.parMoves.Set(ui.Count(v.par.Moves), "par")
	default:
		v.parMoves.Set(ui.Count(v.par.Moves), "par, not proved")
	}
	tone := ui.Plain
	if v.par.Status == solver.Solved && g.Moves() > v.par.Moves {
		tone = ui.Warn
	}
	v.moves.Value.Set(v.moves.Value.Text, tone)
}

func (v *View) praise() string {
	text := fmt.Sprintf("Solved in %s and %s", ui.Plural(v.game.Moves(), "move", "moves"), ui.Plural(v.game.Pushes(), "push", "pushes"))
	switch over := v.game.Moves() - v.par.Moves; {
	case v.game.Moves() == 0:
		return "This level starts solved."
	case v.par.Status != solver.Solved:
	case over > 0:
		text += ": " + ui.Count(over) + " over par"
	case over < 0:
		text += ": " + ui.Count(-over) + " under par"
	default:
		text += ": on par"
	}
	if v.fewest.Status == solver.Solved && v.game.Pushes() == v.fewest.Pushes {
		text += ", with the fewest pushes there can be"
	}
	if v.next.Visible() && !v.next.Disabled() {
		return text + ". Enter goes on."
	}
	return text + "."
}
