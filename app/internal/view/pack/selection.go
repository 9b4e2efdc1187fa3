package pack

import (
	"slices"

	"fyne.io/fyne/v2"

	"unmask/model/sokoban/pack"
)

// listedID is the ID on a card, or 0. The cards lag behind the pack while another view is in front.
func (v *View) listedID(at int) int {
	if at < 0 || v.listed[at] >= len(v.project.Entries) {
		return 0
	}
	return v.project.Entries[v.listed[at]].ID
}

// withSelected returns what acts on the selected level, if there is one by then.
func (v *View) withSelected(do func(*pack.Entry)) func() {
	return func() {
		if e := v.project.Entry(v.selected); e != nil {
			do(e)
		}
	}
}

// pick selects a card of the gallery: with Ctrl as well as the others, and with Shift up to it.
func (v *View) pick(at int, keys fyne.KeyModifier) {
	id := v.listedID(at)
	switch {
	case keys&fyne.KeyModifierShift != 0:
		from, _ := slices.BinarySearch(v.listed, v.project.Index(v.anchor))
		v.selected = id
		v.chooseRange(min(from, at), min(max(from, at)+1, len(v.listed)))
		return
	case keys&fyne.KeyModifierShortcutDefault == 0:
		v.chosen = nil
	case v.chosen[id] && len(v.chosen) > 1:
		delete(v.chosen, id)
		id = v.selected
		if !v.chosen[id] {
			id = v.project.Selected(v.chosen)[0].ID
		}
	default:
		v.chosen[id] = true
	}
	v.selected = id
	v.anchor = id
	v.showSelection()
}

func (v *View) chooseRange(from, end int) {
	v.chosen = pack.Selection{}
	for at := from; at < end; at++ {
		v.chosen[v.listedID(at)] = true
	}
	v.showSelection()
}

func (v *View) selectFirst() {
	if len(v.project.Entries) > 0 {
		v.selected = v.project.Entries[0].ID
	}
}

func (v *View) selectAll() {
	v.chooseRange(0, len(v.listed))
	v.shell.Focus(v.gallery)
}

// narrowSelection lets go of levels that are out of sight, and of all if another has been selected.
func (v *View) narrowSelection() {
	if !v.chosen[v.selected] {
		v.chosen = pack.Selection{v.selected: true}
	}
	kept := pack.Selection{}
	for at := range v.listed {
		if id := v.listedID(at); v.chosen[id] {
			kept[id] = true
		}
	}
	v.chosen = kept
	if len(kept) < 2 {
		v.anchor = v.selected
	}
}

func (v *View) showSelection() {
	v.narrowSelection()
	if at, found := slices.BinarySearch(v.listed, v.project.Index(v.selected)); found {
		v.gallery.Point(at)
	}
	v.detail.show()
	v.curve.show()
	v.rateRest()
}

func (v *View) firstChosen() int {
	return slices.IndexFunc(v.listed, func(i int) bool { return v.chosen[v.project.Entries[i].ID] })
}

func (v *View) moveEarlier() { v.moveOnto(v.firstChosen() - 1) }

func (v *View) moveLater() {
	for at := range slices.Backward(v.listed) {
		if v.chosen[v.listedID(at)] {
			v.moveOnto(at + 1)
			return
		}
	}
}

// moveOnto takes the selection to the place of a card, if there is such a card.
func (v *View) moveOnto(at int) {
	if at >= 0 && at < len(v.listed) {
		v.project.MoveOnto(v.chosen, v.listed[at])
		v.changed()
	}
}
