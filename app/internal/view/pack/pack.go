// Package pack is the view that shows the collection that the user is building.
package pack

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/pack"
)

var terms = []window.Term{
	{Name: "Difficulty", Meaning: "How hard people find a level, from 0 to 100, however it is turned. ~ marks an estimate, for a level too large to search. Above 70 the scale is extrapolated."},
	{Name: "Jump", Meaning: fmt.Sprintf("A level rated %d or more above the one before it.", pack.Jump)},
	{Name: "Near-twin", Meaning: "A level much like an earlier one, perhaps turned or mirrored."},
	{Name: "Selecting", Meaning: "Click a card or a point of the curve. Ctrl adds one, Shift all up to it, and Ctrl+A takes all that are shown."},
}

// View owns the File menu.
type View struct {
	shell   *window.Shell
	project *pack.Pack
	files   files

	listed   []int          // the indexes of the entries in the gallery
	selected int            // an entry's ID
	chosen   pack.Selection // it, and any others that a command acts on
	anchor   int            // the ID from which Shift selects
	keys     func() fyne.KeyModifier
	pattern  string         // the last that retitled
	faults   map[int]string // a badge by ID: see findFaults

	solving, sorting, checking *window.Job
	rating, tidying, making    *window.Job
	stopped                    bool // the user stopped the solver, so it does not start again by itself

	levels, empty *fyne.Container // one or the other shows
	gallery       *ui.Gallery
	detail        *detail
	newest        sample.Sample // of those being made
	rising        *risingForm
	curve         *curve
	heading, sum  *ui.Text
	title, author *ui.Entry
	notes, find   *ui.Entry
	filter, by    *widget.Select
	needLevels    []fyne.Disableable
}

func New(s *window.Shell) *View {
	v := &View{
		shell: s, project: pack.Open(&level.Pack{}, ""), keys: ui.HeldKeys, pattern: "Level {n}",
		rising: newRisingForm(s), heading: ui.Title(""), sum: ui.Caption(""), empty: container.NewStack(),
	}
	v.files.early = map[string]func() error{}
	v.gallery = ui.NewGallery(132, v.item).Titled()
	v.gallery.SetEmpty("No level matches")
	v.gallery.OnSelected = func(at int) { v.pick(at, v.keys()) }
	v.gallery.Chosen = func(at int) bool { return v.chosen[v.listedID(at)] }
	v.gallery.OnOpened = func(at int) {
		v.gallery.Select(at)
		v.withSelected(v.play)()
	}
	v.gallery.Keys = map[fyne.KeyName]func(){fyne.KeyDelete: v.remove, fyne.KeyBackspace: v.remove}
	describe := func(string) {
		v.project.Describe(v.title.Text, v.author.Text, v.notes.Text)
		v.changed()
	}
	v.title, v.author, v.notes = newEntry(1, describe), newEntry(1, describe), newEntry(2, describe)
	v.find = newEntry(1, func(string) { v.refresh() })
	v.find.PlaceHolder = "any words"
	v.filter = ui.Select(filters, allLevels, func(string) { v.refilter() })
	v.by = ui.Select([]string{byDifficulty, byEffort, byPushes}, byDifficulty, func(string) { v.refresh() })
	v.detail = newDetail(v)
	v.curve = newCurve(v)
	cards := ui.Reorderable(v.gallery, v.moveOnto)
	v.levels = ui.Columns([]float32{1, 0}, ui.Rows([]float32{0, 0, 1}, container.NewVBox(v.heading, v.sum), ui.Tall(150, v.curve.chart), cards), ui.Wide(272, v.detail.card))
	return v
}

func newEntry(rows int, typed func(string)) *ui.Entry {
	e := ui.NewEntry(rows)
	e.OnChanged = typed
	return e
}

func (v *View) Page() window.Page {
	// Such a button is of no use in an empty pack.
	button := func(label string, icon fyne.Resource, do func()) *ui.Button {
		b := ui.NewButton(label, icon, do)
		v.needLevels = append(v.needLevels, b)
		return b
	}
	save := button("Save", theme.DocumentSaveIcon(), func() { v.save(nil) })
	save.SetPrimary(true)
	return window.Page{
		Sidebar: []fyne.CanvasObject{
			ui.Section("Pack",
				ui.Row("Pack title", "The collection's name, as other programs show it.", v.title),
				ui.Row("Pack author", "Stands for every level that names no author of its own.", v.author),
				ui.Row("Pack notes", "Text at the top of the file.", v.notes)),
			ui.Section("New levels",
				ui.NewButton("Make a rising pack…", ui.SparkIcon, v.askRising),
				button("More like this pack", nil, v.moreLikeIt).WithTip("Learn this pack's look, sizes and depths, and make more in Generate"),
				container.NewGridWithColumns(2,
					button("Fill a gap", nil, v.fillGap).WithTip("Make a level to go before the selected jump, or else at the steepest rise"),
					button("Draw again", nil, v.drawAgain).WithTip("Replace the selected level with a new one of its difficulty"))),
			ui.Section("Look for",
				ui.Row("Find", "Shows only the levels with these words in their title, author or notes.", v.find),
				ui.Row("Show", "Broken levels are malformed or unsolvable; unknown ones outlasted the solver; faults are what Check finds; near-twins almost repeat another level.", v.filter)),
			ui.Section("Arrange",
				ui.Row("Measure", "Difficulty, from 0 to 100, follows what players find hard. Effort is how many positions the solver had to look at; pushes is the length of the shortest solution.", v.by),
				button("Order by difficulty", ui.BarsIcon, v.sort),
				button("Tidy all", ui.BroomIcon, v.tidyAll).WithTip("Take out the outer walls that touch no floor. Every level plays as it did"),
				button("Check for faults", theme.SearchIcon(), v.check).WithTip("Find malformed levels, saved solutions that do not solve, and duplicates"),
				button("Add missing solutions", theme.ConfirmIcon(), v.addSolutions)),
		},
		Action:     container.NewGridWithColumns(2, ui.NewButton("Open…", theme.FolderOpenIcon(), v.guarded(v.askPack)), save),
		Content:    container.NewStack(v.levels, v.empty),
		Focus:      v.gallery,
		Terms:      slices.Concat(terms, view.VerdictTerms),
		Commands:   v.commands,
		Everywhere: v.fileCommands,
		Drop:       v.drop,
		Started:    v.restore,
		Shown:      v.refresh,
		Closed:     v.closeRecovery,
	}
}

// Project is the pack as it stands. Other views only read it.
func (v *View) Project() *pack.Pack { return v.project }

// LevelInHand is what Play and Edit start with: the selected level, if there is one.
func (v *View) LevelInHand() (l level.Level, source int) {
	if e := v.project.Entry(v.selected); e != nil {
		return e.Level, e.ID
	}
	return view.StarterLevel(), 0
}

// PlayableNear selects the next well-formed level in a direction, and returns it or nil.
func (v *View) PlayableNear(id, step int) *pack.Entry {
	e := v.project.PlayableNear(id, step)
	if e != nil {
		v.selected = e.ID
	}
	return e
}

// Keep adds levels to the end of the pack, unless it has them.
func (v *View) Keep(levels ...level.Level) {
	added := v.project.Keep(levels...)
	if added > 0 {
		v.selected = v.project.Entries[len(v.project.Entries)-1].ID
		v.changed()
	}
	switch total := countLevels(len(v.project.Entries)); {
	case added == 0:
		v.shell.Say("Already in the pack, which has %s", total)
	case added < len(levels):
		v.shell.Say("Kept the %s that the pack lacked; it now has %s", ui.Count(added), total)
	default:
		v.shell.Say("Kept %s; the pack now has %s", countLevels(added), total)
	}
}

// Put stores a level in the place of source, or else at the end, and returns its entry.
func (v *View) Put(l level.Level, source int) *pack.Entry {
	before := len(v.project.Entries)
	i, changed := v.project.Put(l, source)
	v.selected = v.project.Entries[i].ID
	switch {
	case i == before:
		v.did("Kept as level %s of the pack", ui.Count(i+1))
	case changed:
		v.did("Updated level %s of the pack", ui.Count(i+1))
	default:
		v.did("The pack has this already, as level %s", ui.Count(i+1))
	}
	return v.project.Entries[i]
}

// changed follows every change to the project.
func (v *View) changed() {
	v.storePack()
	v.refilter()
	v.solveRest()
	v.rateRest()
}

// did is changed, with a word on what was done.
func (v *View) did(format string, args ...any) {
	v.changed()
	v.shell.Say(format, args...)
}

func countLevels(n int) string { return ui.Plural(n, "level", "levels") }
