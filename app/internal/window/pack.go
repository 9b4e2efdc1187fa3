package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/project"
)

// The choices under Show, and under Difficulty.
const (
	packAll        = "All levels"
	packSolvable   = "Solvable"
	packBroken     = "Broken"
	packUnknown    = "Unknown"
	packDuplicates = "Duplicates"

	packByEffort = "Effort"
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

	levels, empty *fyne.Container // one or the other shows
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
	v.gallery = ui.NewGallery(132, v.item).Titled()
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
	v.filter = ui.Select([]string{packAll, packSolvable, packBroken, packUnknown, packDuplicates}, packAll, func(choice string) {
		if choice == packDuplicates {
			v.findDuplicates(v.refresh)
		}
		v.refresh()
	})
	v.by = ui.Select([]string{packByEffort, packByPushes}, packByEffort, func(string) { v.refresh() })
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
	v.empty = container.NewStack()
	return page{
		sidebar: []fyne.CanvasObject{
			ui.Section("Pack",
				ui.Stacked("Pack title", "The collection's name, as other programs show it.", v.title),
				ui.Row("Pack author", "Stands for every level that names no author of its own.", v.author),
				ui.Row("Pack notes", "Text at the top of the file.", v.notes)),
			ui.Section("Look for",
				ui.Row("Find", "Shows only the levels with these words in their title, author or notes.", v.find),
				ui.Row("Show", "Broken levels are malformed or unsolvable; unknown ones outlasted the solver; duplicates repeat another level, perhaps turned or mirrored.", v.filter)),
			ui.Section("Arrange",
				ui.Row("Difficulty", "Effort is how many positions the solver had to look at; pushes is the length of the shortest solution.", v.by),
				v.levelButton(ui.NewButton("Order by difficulty", ui.BarsIcon, v.order)),
				v.levelButton(ui.NewButton("Find duplicates", theme.ContentCopyIcon(), v.offerDuplicates)),
				v.levelButton(ui.NewButton("Add missing solutions", theme.ConfirmIcon(), v.addSolutions))),
		},
		action: container.NewGridWithColumns(2,
			ui.NewButton("Open…", theme.FolderOpenIcon(), v.open),
			v.levelButton(ui.Primary("Save", theme.DocumentSaveIcon(), func() { v.save(nil) }))),
		content:    container.NewStack(v.levels, v.empty),
		focus:      v.gallery,
		terms:      verdictTerms,
		commands:   v.commands,
		everywhere: v.fileCommands,
		drop:       v.drop,
		started:    v.restore,
		shown:      v.refresh,
		closed:     v.unsaved.close,
	}
}

// entry returns the level with an ID, or nil.
func (v *packView) entry(id int) *project.Entry {
	if i := v.project.Index(id); i >= 0 {
		return v.project.Entries[i]
	}
	return nil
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
		v.shell.say("Kept %s; the pack now has %s", ui.Plural(added, "level", "levels"), total)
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
