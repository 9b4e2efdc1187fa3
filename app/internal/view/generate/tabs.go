package generate

import (
	"cmp"
	"slices"
	"time"

	"unmask/app/internal/ui"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/gallery"
	"unmask/model/sokoban/studies"
)

// tab is a kind of generator, with its own form and its own levels.
type tab struct {
	form *form
	// made is the settings behind the boards, and short says why those are too few, if they are.
	made   settings
	boards *gallery.Gallery
	short  error
	rated  int // how many of the boards, from the first

	learned  learned
	likeness *studies.Likeness // nil until the boards' model has its yardstick
	charted  time.Time
}

// kindKey is where the settings say which tab was in front.
const kindKey = "generate_kind"

// The first two kinds have names of their own in stored settings.
var (
	storedKinds = map[string]string{modelfile.Design: "ordered", modelfile.Sokoban: "sampled"}
	storedKeys  = map[string]string{modelfile.Design: "generate_order", modelfile.Sokoban: "generate"}
)

func storedKind(k generate.Kind) string { return cmp.Or(storedKinds[k.Puzzle], k.Puzzle) }
func storedKey(k generate.Kind) string  { return cmp.Or(storedKeys[k.Puzzle], "generate_"+k.Puzzle) }

// addTabs makes a tab for each kind, as it was last used.
func (v *View) addTabs() {
	var names []string
	var last string
	v.shell.Settings.Get(kindKey, &last)
	for _, kind := range slices.Backward(generate.Kinds) { // levels to order first
		t := &tab{form: newForm(v, kind), boards: gallery.New()}
		saved := settings{}
		v.shell.Settings.Get(storedKey(kind), &saved)
		t.form.fill(saved)
		if _, err := t.form.read(); err != nil {
			t.form.fill(firstSettings)
		}
		if v.tab == nil || last == storedKind(kind) {
			v.tab = t
		}
		v.tabs = append(v.tabs, t)
		names = append(names, ui.Sentence(kind.Name))
	}
	v.kinds = ui.NewTabs(v.switchTab, names...)
	v.showTab(v.tab)
}

// switchTab follows the user. A tab with nothing to show gets its first levels.
func (v *View) switchTab(i int) {
	if v.tabs[i] == v.tab {
		return
	}
	v.bringForward(v.tabs[i].form.kind)
	if v.boards.Boards == 0 {
		v.firstRun()
	}
}

func (v *View) bringForward(kind generate.Kind) {
	v.job.Drop()
	v.rating.Drop()
	v.showTab(v.tabs[slices.IndexFunc(v.tabs, func(t *tab) bool { return t.form.kind.Name == kind.Name })])
	v.shell.Hush()
	v.shell.Remember(kindKey, storedKind(kind))
}

func (v *View) showTab(t *tab) {
	v.tab = t
	v.kinds.Choose(slices.Index(v.tabs, t))
	v.side.Objects = t.form.sections
	v.side.Refresh()
	sorts, filters := gallery.Names(gallery.Sorts, t.form.kind.Options), gallery.Names(gallery.Filters, t.form.kind.Options)
	ui.Offer(v.sort, sorts, sorts[0])
	ui.Offer(v.filter, filters, filters[0])
	v.rearrange("")
}
