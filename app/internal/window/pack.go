package window

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/project"
)

// The choices under Show, and under Difficulty.
const (
	packAll        = "All levels"
	packSolvable   = "Solvable"
	packBroken     = "Broken"
	packUndecided  = "Undecided"
	packDuplicates = "Duplicates"

	packByEffort = "Search effort"
	packByPushes = "Pushes"
)

// packView shows the collection that the user is building. It owns the File menu.
type packView struct {
	shell   *shell
	project *project.Project
	files   packFiles
	unsaved *recoveryKeeper

	listed   []int       // the indexes of the entries in the gallery
	selected int         // an entry's ID
	copies   map[int]int // see Snapshot.Duplicates

	rating, sorting, comparing *job
	stopped                    bool // the user stopped the solver, so it does not start again by itself

	stage, levels *fyne.Container
	gallery       *ui.Gallery
	detail        *packDetail
	heading, sum  *ui.Text
	title, author *ui.Entry
	notes, find   *ui.Entry
	filter, by    *widget.Select
	filling       bool // the entries are being set by the program
	needLevels    []fyne.Disableable
}

func newPackView(s *shell) *packView {
	v := &packView{shell: s, project: project.Open(&level.Pack{}, ""), unsaved: &recoveryKeeper{shell: s}, heading: ui.Title(""), sum: ui.Caption("")}
	v.gallery = ui.NewGallery(132, v.item)
	v.gallery.SetEmpty("No level matches")
	v.gallery.OnSelected = func(i int) {
		v.selected = v.project.Entries[v.listed[i]].ID
		v.detail.show()
	}
	v.gallery.OnOpened = func(i int) {
		v.gallery.Select(i)
		v.play()
	}
	v.gallery.OnKey = func(key fyne.KeyName) {
		if key == fyne.KeyDelete || key == fyne.KeyBackspace {
			v.remove()
		}
	}
	describe := func() {
		v.project.Describe(v.title.Text, v.author.Text, v.notes.Text)
		v.changed()
	}
	v.title, v.author, v.notes = v.newEntry(1, describe), v.newEntry(1, describe), v.newEntry(2, describe)
	v.find = v.newEntry(1, v.refresh)
	v.find.PlaceHolder = "any words"
	v.filter = ui.Select([]string{packAll, packSolvable, packBroken, packUndecided, packDuplicates}, packAll, func(choice string) {
		if choice == packDuplicates {
			v.findDuplicates(v.refresh)
		}
		v.refresh()
	})
	v.by = ui.Select([]string{packByEffort, packByPushes}, packByEffort, nil)
	v.detail = newPackDetail(v)
	return v
}

// newEntry returns a text field that calls typed only for the user's changes.
func (v *packView) newEntry(rows int, typed func()) *ui.Entry {
	e := ui.NewEntry(rows)
	e.OnChanged = func(string) {
		if !v.filling {
			typed()
		}
	}
	return e
}

func (v *packView) fill(e *ui.Entry, text string) {
	if e.Text != text {
		v.filling = true
		e.SetText(text)
		v.filling = false
	}
}

// levelButton returns a button that is of no use in an empty pack.
func (v *packView) levelButton(b *ui.Button) *ui.Button {
	v.needLevels = append(v.needLevels, b)
	return b
}

func (v *packView) page() page {
	cards := ui.Reorderable(v.gallery, func(_, to int) { v.moveTo(v.listed[to]) })
	v.levels = ui.Columns([]float32{1, 0}, ui.Rows([]float32{0, 1}, container.NewVBox(v.heading, v.sum), cards), ui.Wide(272, v.detail.card))
	v.stage = container.NewStack(v.levels)
	return page{
		sidebar: []fyne.CanvasObject{
			ui.Section("Pack",
				ui.Row("Pack title", "The collection's name, as other programs show it.", v.title),
				ui.Row("Pack author", "Stands for every level that names no author of its own.", v.author),
				ui.Row("Pack notes", "Text at the top of the file.", v.notes)),
			ui.Section("Look for",
				ui.Row("Find", "Shows only the levels with these words in their title, author or notes.", v.find),
				ui.Row("Show", "Broken levels are malformed or unsolvable; undecided ones outlasted the solver; duplicates repeat another level, perhaps turned or mirrored.", v.filter)),
			ui.Section("Arrange",
				ui.Row("Difficulty", "Search effort is how many positions the solver had to look at; pushes is the length of the shortest solution.", v.by),
				v.levelButton(ui.NewButton("Order by difficulty", ui.BarsIcon, v.order)),
				v.levelButton(ui.NewButton("Find duplicates", theme.ContentCopyIcon(), v.offerDuplicates)),
				v.levelButton(ui.NewButton("Add missing solutions", theme.ConfirmIcon(), v.addSolutions))),
		},
		action: container.NewGridWithColumns(2,
			ui.NewButton("Open…", theme.FolderOpenIcon(), v.open),
			v.levelButton(ui.Primary("Save", theme.DocumentSaveIcon(), func() { v.save(nil) }))),
		content:    v.stage,
		commands:   v.commands,
		everywhere: v.fileCommands,
		drop:       v.drop,
		started:    v.restore,
		shown: func() {
			if v.refresh(); len(v.project.Entries) > 0 {
				v.shell.Window.Canvas().Focus(v.gallery)
			}
		},
		closed: v.unsaved.close,
	}
}

func (v *packView) commands() []command {
	history := func(travel func(*project.Project) bool, none string) func() {
		return func() {
			if travel(v.project) {
				v.changed()
			} else {
				v.shell.say("%s", none)
			}
		}
	}
	some := len(v.project.Entries) > 0
	with := func(do func(*project.Entry)) func() { return when(some, v.withSelected(do)) }
	return slices.Concat([]command{
		{menu: fileMenu, label: "Export the level as a picture…", do: with(func(e *project.Entry) {
			v.shell.exportPNG(levelFileName(e.Level), canvas.Scene{Board: e.Board})
		})},
		{menu: fileMenu, label: "Export its solution as a GIF…", do: with(func(e *project.Entry) {
			if moves, ok := v.solution(e); ok {
				v.shell.exportGIF(levelFileName(e.Level), canvas.Playthrough(canvas.Scene{Board: e.Board}, moves))
			}
		})},
		{menu: editMenu, label: "Undo", key: &fyne.ShortcutUndo{}, do: history((*project.Project).Undo, "There is nothing to undo")},
		{menu: editMenu, label: "Redo", key: &fyne.ShortcutRedo{}, do: history((*project.Project).Redo, "There is nothing to redo")},
		{menu: editMenu},
		{menu: editMenu, label: "Cut the level", key: &fyne.ShortcutCut{}, do: with(func(e *project.Entry) {
			v.shell.copyLevel(e.Level)
			v.remove()
		})},
		{menu: editMenu, label: "Copy the level", key: &fyne.ShortcutCopy{}, do: with(func(e *project.Entry) { v.shell.copyLevel(e.Level) })},
		{menu: editMenu, label: "Copy its solution", key: ctrlShift(fyne.KeyC), do: with(func(e *project.Entry) {
			if moves, ok := v.solution(e); ok {
				v.shell.copyText("the solution", moves)
			}
		})},
		{menu: editMenu, label: "Paste levels or a solution", key: &fyne.ShortcutPaste{}, do: v.paste},
		{menu: editMenu, label: "Duplicate the level", key: ctrl(fyne.KeyD), do: with(func(e *project.Entry) { v.insert(e.Level) })},
		{menu: editMenu, label: "Remove the level", do: when(some, v.remove)},
		{menu: editMenu},
		{menu: editMenu, label: "Find", key: ctrl(fyne.KeyF), do: func() { v.shell.Window.Canvas().Focus(v.find) }},
		{menu: ownMenu, label: "Play the level", key: ctrl(fyne.KeyReturn), do: when(some, v.play)},
		{menu: ownMenu, label: "Edit the level", key: ctrl(fyne.KeyE), do: when(some, v.edit)},
		{menu: ownMenu, label: "Restore its settings in Generate", key: ctrl(fyne.KeyG), do: when(some, v.detail.restore.OnTapped)},
		{menu: ownMenu, label: "Rename the level", key: ctrl(fyne.KeyL), do: when(some, v.detail.rename)},
		{menu: ownMenu},
		{menu: ownMenu, label: "Move earlier", key: ctrl(fyne.KeyLeftBracket), do: when(some, func() { v.move(-1) })},
		{menu: ownMenu, label: "Move later", key: ctrl(fyne.KeyRightBracket), do: when(some, func() { v.move(1) })},
	}, symmetryCommands(v.transform), []command{
		{menu: ownMenu},
		{menu: ownMenu, label: "Order by difficulty", key: ctrlShift(fyne.KeyD), do: when(some, v.order)},
		{menu: ownMenu, label: "Number the unnamed levels", do: when(some, func() {
			v.shell.say("Numbered %s", ui.Plural(v.project.Renumber(), "level", "levels"))
			v.changed()
		})},
		{menu: ownMenu, label: "Find duplicates", do: when(some, v.offerDuplicates)},
		{menu: ownMenu, label: "Add missing solutions", do: when(some, v.addSolutions)},
	})
}

// entry returns the level with an ID, or nil.
func (v *packView) entry(id int) *project.Entry {
	if i := v.project.Index(id); i >= 0 {
		return v.project.Entries[i]
	}
	return nil
}

func (v *packView) withSelected(do func(*project.Entry)) func() {
	return func() {
		if e := v.entry(v.selected); e != nil {
			do(e)
		}
	}
}

// levelInHand is what Play and Edit start with: the selected level, if there is one.
func (v *packView) levelInHand() (l level.Level, source int) {
	if e := v.entry(v.selected); e != nil {
		return e.Level, e.ID
	}
	return starterLevel(), 0
}

// playableNear selects the next well-formed level in a direction, and returns it or nil.
func (v *packView) playableNear(id, step int) *project.Entry {
	from := v.project.Index(id)
	for i := from + step; from >= 0 && 0 <= i && i < len(v.project.Entries); i += step {
		if e := v.project.Entries[i]; e.Board.Validate() == nil {
			v.selected = e.ID
			return e
		}
	}
	return nil
}

// keep adds levels to the end of the pack, unless it has them.
func (v *packView) keep(levels ...level.Level) {
	added := v.project.Keep(levels...)
	if added > 0 {
		v.selected = v.project.Entries[len(v.project.Entries)-1].ID
		v.changed()
	}
	switch total := ui.Plural(len(v.project.Entries), "level", "levels"); {
	case added == 0:
		v.shell.say("Already in the pack, which has %s", total)
	case added < len(levels):
		v.shell.say("Kept the %s that the pack lacked; it now has %s", ui.Count(added), total)
	default:
		v.shell.say("Kept %s; the pack now has %s", ui.Count(added), total)
	}
}

// put stores a level in the place of source, or else at the end, and returns its entry.
func (v *packView) put(l level.Level, source int) *project.Entry {
	before := len(v.project.Entries)
	i, changed := v.project.Put(l, source)
	switch v.selected = v.project.Entries[i].ID; {
	case i == before:
		v.shell.say("Kept as level %s of the pack", ui.Count(i+1))
	case changed:
		v.shell.say("Updated level %s of the pack", ui.Count(i+1))
	default:
		v.shell.say("The pack has this already, as level %s", ui.Count(i+1))
	}
	v.changed()
	return v.project.Entries[i]
}

// changed follows every change to the project.
func (v *packView) changed() {
	v.unsaved.setPack(v.project)
	if v.refresh(); v.filter.Selected == packDuplicates {
		v.findDuplicates(v.refresh)
	}
	if !v.rating.running() && !v.sorting.running() && !v.stopped {
		v.rateRest()
	}
}

func (v *packView) passes(e *project.Entry) bool {
	switch v.filter.Selected {
	case packSolvable:
		return e.Rating.Status == sokoban.Solved
	case packBroken:
		return e.Broken()
	case packUndecided:
		return e.Rating.Status == sokoban.Unknown
	case packDuplicates:
		return v.copies[e.ID] != 0
	}
	return true
}

func (v *packView) refresh() {
	p := v.project
	v.showTitle()
	if !v.shell.showing(v) {
		return
	}
	v.fill(v.title, p.Title)
	v.fill(v.author, p.Author)
	v.fill(v.notes, p.Comment)
	ui.Enable(len(p.Entries) > 0, v.needLevels...)
	if len(p.Entries) == 0 {
		v.stage.Objects = []fyne.CanvasObject{v.welcome()}
		v.stage.Refresh()
	} else if v.stage.Objects[0] != v.levels {
		v.stage.Objects = []fyne.CanvasObject{v.levels}
		v.stage.Refresh()
		v.shell.Window.Canvas().Focus(v.gallery)
	}
	was := v.gallery.Selected()
	v.listed = p.Find(v.find.Text, v.passes)
	at, found := slices.BinarySearch(v.listed, p.Index(v.selected))
	if !found {
		at, v.selected = min(max(was, 0), len(v.listed)-1), 0
	}
	if v.gallery.Reload(len(v.listed), at); at >= 0 {
		v.selected = p.Entries[v.listed[at]].ID
	}
	if at >= 0 && (at != was || !found) {
		v.gallery.ScrollTo(at)
	}
	v.heading.SetText(p.Name())
	v.sum.SetText(v.summary())
	v.detail.show()
}

func (v *packView) summary() string {
	p := v.project
	text := ui.Plural(len(p.Entries), "level", "levels")
	if len(v.listed) < len(p.Entries) {
		text = ui.Count(len(v.listed)) + " shown of " + text
	}
	counts := p.Tally()
	for _, status := range []sokoban.Status{sokoban.Solved, sokoban.Unsolvable, sokoban.Invalid, sokoban.Unknown} {
		if counts[status] > 0 {
			text += fmt.Sprintf(" · %s %s", ui.Count(counts[status]), packWords[status])
		}
	}
	if p.Dirty() {
		text += " · not saved yet"
	}
	return text
}

var packWords = map[sokoban.Status]string{sokoban.Solved: "solvable", sokoban.Unsolvable: "unsolvable", sokoban.Invalid: "malformed", sokoban.Unknown: "undecided"}

// packCaption gives a level's place, and its title unless that says the same.
func packCaption(e *project.Entry, index int) string {
	place := strconv.Itoa(index + 1)
	if e.Title == "" || e.Title == place || e.Title == "Level "+place {
		return place
	}
	return place + " · " + e.Title
}

func (v *packView) item(at int) ui.Item {
	i := v.listed[at]
	e := v.project.Entries[i]
	item := ui.Item{Picture: canvas.Scene{Board: e.Board}, Caption: packCaption(e, i), Badge: packWords[e.Rating.Status]}
	switch first := v.copies[e.ID]; {
	case first != 0 && first != e.ID && v.filter.Selected == packDuplicates:
		item.Badge, item.Tone = "copy of "+ui.Count(v.project.Index(first)+1), ui.Warn
	case e.Rating.Status == sokoban.Solved:
		item.Badge = ui.Plural(e.Rating.Pushes, "push", "pushes")
	case e.Broken():
		item.Tone = ui.Bad
	case e.Rating.Status == sokoban.Unknown:
		if _, ok := e.Solution(); ok {
			item.Badge = "has solution"
		}
	}
	return item
}

// rate gives the solver's verdicts to the entries that lack them.
func (v *packView) rate(label string, depth project.Depth, done func()) *job {
	entries := v.project.Unrated(depth)
	return v.shell.run(label, func(ctx context.Context, j *job) error {
		return project.Rate(ctx, entries, depth, func(i int, r sokoban.Result) {
			j.post(func() { *entries[i].Rating = r })
			j.progress(i+1, len(entries), "")
			if len(entries) < 2000 || i%2000 == 0 { // redrawing a gallery that is being scrolled makes it stutter
				j.latest(v.refresh)
			}
		})
	}, func(err error) {
		v.stopped = err != nil
		if v.refresh(); err == nil {
			done()
		}
	})
}

// rateRest takes a quick look at each new level, in the background.
func (v *packView) rateRest() {
	switch n := len(v.project.Unrated(project.Quick)); {
	case n > 20:
		v.rating = v.rate("Checking the levels", project.Quick, v.rateRest)
	case n > 0:
		v.rating = v.rate("", project.Quick, v.rateRest)
	}
}

// rateAll makes the solver's best try at every level, and then calls done.
func (v *packView) rateAll(done func()) {
	v.rating.drop()
	v.sorting.drop()
	v.sorting = v.rate("Solving", project.Thorough, func() {
		done()
		v.changed()
	})
}

func (v *packView) order() {
	by := project.Effort
	if v.by.Selected == packByPushes {
		by = project.Pushes
	}
	v.rateAll(func() {
		v.project.Order(by)
		v.shell.say("Ordered from the easiest to the hardest")
	})
}

func (v *packView) addSolutions() {
	v.rateAll(func() { v.shell.say("Added %s", ui.Plural(v.project.AddSolutions(), "solution", "solutions")) })
}

func (v *packView) findDuplicates(then func()) {
	snapshot := v.project.Snapshot
	var copies map[int]int
	v.comparing.drop()
	v.comparing = v.shell.run("Comparing the levels", func(ctx context.Context, _ *job) (err error) {
		copies, err = snapshot.Duplicates(ctx)
		return err
	}, func(err error) {
		if err == nil {
			v.copies = copies
			then()
		}
	})
}

func (v *packView) offerDuplicates() {
	v.findDuplicates(func() {
		later := maps.Clone(v.copies)
		maps.DeleteFunc(later, func(id, first int) bool { return id == first })
		if len(later) == 0 {
			v.shell.say("No level repeats another, even turned or mirrored")
			return
		}
		v.shell.ask("Duplicates", paragraph(ui.Plural(len(later), "level repeats", "levels repeat")+" an earlier one, perhaps turned or mirrored."),
			choice{label: "Cancel"},
			choice{"Remove the copies", func() {
				v.project.Remove(slices.Collect(maps.Keys(later))...)
				v.copies = nil
				v.changed()
				v.shell.say("Removed %s", ui.Plural(len(later), "copy", "copies"))
			}},
			choice{"Show them", func() { v.filter.SetSelected(packDuplicates) }})
	})
}

// solution returns the level's own best solution, or else the solver's.
func (v *packView) solution(e *project.Entry) (string, bool) {
	moves, ok := e.Solution()
	if !ok {
		moves = e.Rating.Solution
	}
	if moves == "" {
		v.shell.fail(errors.New("no solution of this level is known"))
	}
	return moves, moves != ""
}

func (v *packView) play() {
	v.withSelected(func(e *project.Entry) { v.shell.playLevel(e.Level, e.ID) })()
}

func (v *packView) edit() {
	v.withSelected(func(e *project.Entry) { show[*editView](v.shell).loadFrom(e.Level, e.ID) })()
}

// alter changes the selected level. See Project.Replace for field.
func (v *packView) alter(field string, change func(*level.Level)) {
	if i := v.project.Index(v.selected); i >= 0 {
		l := v.project.Entries[i].Level
		change(&l)
		v.project.Replace(i, l, field)
		v.changed()
	}
}

func (v *packView) transform(s sokoban.Symmetry) {
	v.alter("", func(l *level.Level) { *l = l.Transform(s) })
}

// move takes the selected level past its neighbour in the gallery.
func (v *packView) move(step int) {
	if at := v.gallery.Selected(); at >= 0 && at+step >= 0 && at+step < len(v.listed) {
		v.moveTo(v.listed[at+step])
	}
}

func (v *packView) moveTo(index int) {
	if from := v.project.Index(v.selected); from >= 0 {
		v.project.Move(from, index)
		v.changed()
	}
}

func (v *packView) remove() {
	if i := v.project.Index(v.selected); i >= 0 {
		v.shell.say("Removed %s; Undo brings it back", levelTitle(v.project.Entries[i].Level, i))
		v.project.Remove(v.selected)
		v.changed()
	}
}

// insert adds levels after the selected one.
func (v *packView) insert(levels ...level.Level) {
	at := v.project.Index(v.selected) + 1
	if at == 0 {
		at = len(v.project.Entries)
	}
	v.insertAt(at, levels)
}

func (v *packView) insertAt(at int, levels []level.Level) {
	v.project.Insert(at, levels...)
	v.selected = v.project.Entries[at].ID
	v.showAll()
	v.changed()
	v.shell.say("Added %s", ui.Plural(len(levels), "level", "levels"))
}

// showAll lifts the filters, which could hide what has just arrived.
func (v *packView) showAll() {
	v.fill(v.find, "")
	v.filter.Selected, v.copies = packAll, nil
	v.filter.Refresh()
}

func (v *packView) paste() {
	v.shell.pasteLevels(func(p *level.Pack) { v.insert(p.Levels...) }, func(moves string) {
		e := v.entry(v.selected)
		if e == nil {
			v.shell.fail(errors.New("the clipboard holds moves, and no level is selected for them"))
		} else if played, solves := (level.Game{Moves: moves}).Replay(e.Board); !solves {
			v.shell.fail(errors.New("the moves on the clipboard do not solve this level"))
		} else {
			v.alter("", func(l *level.Level) { l.AddSolution(played) })
			v.shell.say("Added the solution")
		}
	})
}
