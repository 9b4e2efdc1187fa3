package generate

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/sokoban/generate/gallery"
	"unmask/model/sokoban/level"
)

func (v *View) commands(m window.Menus) {
	s, d := v.shell, v.detail
	selected := d.entry != nil
	solved := func(do func()) func() {
		return func() {
			if d.entry.Result.Solution == "" {
				s.Say("This board has no solution")
			} else {
				do()
			}
		}
	}
	name := func(suffix string) string { return "level-" + d.entry.Title + suffix }
	m.File.Add("Save the gallery…", v.saveShown).CtrlShift(fyne.KeyE).If(selected)
	m.File.Submenu("Export", func(export *window.Menu) {
		export.Add("Board as PNG…", func() { view.ExportPNG(s, name(""), d.board.Picture()) }).If(selected)
		export.Add("Unmasking as GIF…", func() { view.ExportGIF(s, name("-unmasking"), d.filmOf(0)) }).If(selected)
		export.Add("Solution as GIF…", solved(func() { view.ExportGIF(s, name("-solution"), d.filmOf(solutionTab)) })).If(selected)
		export.Add("Contact sheet…", v.exportSheet).If(selected)
		export.Add("Wall count chart…", v.walls.Export)
		export.Add("JSD chart…", v.jsd.Export)
	})
	m.Edit.Add("Copy the board", func() { s.CopyText("the board", d.entry.Board.String()+"\n") }).Key(&fyne.ShortcutCopy{}).If(selected)
	m.Edit.Add("Copy the solution", solved(func() { s.CopyText("the solution", d.entry.Result.Solution) })).CtrlShift(fyne.KeyC).If(selected)
	m.Own.Add("Generate levels", v.generateAndBrowse).Ctrl(fyne.KeyReturn)
	m.Own.Add("More like my pack", v.GenerateLikePack)
	m.Own.Divide()
	m.Own.Add("Play this level", v.play.OnTapped).Ctrl(fyne.KeyP).If(selected)
	m.Own.Add("Edit this level", v.edit.OnTapped).Ctrl(fyne.KeyE).If(selected)
	m.Own.Add("Keep this level", v.keep.OnTapped).Ctrl(fyne.KeyK).If(selected)
	m.Own.Add("Keep all that are shown", func() { v.keepAll(v.boards.Shown()...) }).CtrlShift(fyne.KeyK).If(selected)
}

// withSelected returns what acts on the selected level, if there is one by then.
func (v *View) withSelected(do func(*gallery.Entry)) func() {
	return func() {
		if v.detail.entry != nil {
			do(v.detail.entry)
		}
	}
}

func (v *View) playLevel(e *gallery.Entry) { window.Find[view.Player](v.shell).PlayLevel(e.Level(), 0) }

func (v *View) editLevel(e *gallery.Entry) { window.Show[view.Editor](v.shell).EditLevel(e.Level(), 0) }

func (v *View) keepAll(entries ...*gallery.Entry) {
	window.Find[view.Pack](v.shell).Keep(gallery.Levels(entries)...)
	v.markKept()
}

// markKept catches up with the pack.
func (v *View) markKept() {
	v.kept = map[string]bool{}
	for _, e := range window.Find[view.Pack](v.shell).Project().Entries {
		v.kept[e.Board.String()] = true
	}
	v.grid.Reload(v.grid.Len(), v.grid.Selected())
	v.enableActions()
}

func (v *View) saveShown() {
	entries := slices.Clone(v.boards.Shown())
	name := fmt.Sprintf("levels-%d.xsb", v.made.Seed)
	v.shell.Export("Save "+ui.Plural(len(entries), "level", "levels"), name, view.LevelFiles, func(_ context.Context, w io.Writer, path string) error {
		return level.Write(w, level.FormatOf(path), &level.Pack{Levels: gallery.Levels(entries)})
	})
}

func (v *View) exportSheet() {
	shown := v.boards.Shown()
	view.ExportSheet(v.shell, fmt.Sprintf("levels-%d", v.made.Seed), len(shown), func(i int) canvas.Captioned {
		card := v.card(i)
		badge, _ := verdict(shown[i])
		return canvas.Captioned{Picture: card.Picture, Caption: strings.TrimSuffix(fmt.Sprintf("%d: %s, %s", shown[i].Index, badge, card.Caption), ", ")}
	})
}

func (v *View) dropModel(path string) bool {
	if !view.ModelFiles.Matches(path) {
		return false
	}
	window.Show[*View](v.shell).GenerateFrom(path)
	return true
}
