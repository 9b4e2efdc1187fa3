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

func (v *View) commands() []window.Command {
	s, d := v.shell, v.detail
	selected := func(do func()) func() { return window.When(d.entry != nil, do) }
	solved := func(do func()) func() {
		return selected(func() {
			if d.entry.Result.Solution == "" {
				s.Say("This board has no solution")
			} else {
				do()
			}
		})
	}
	name := func(suffix string) string { return "level-" + d.entry.Title + suffix }
	return []window.Command{
		{Menu: window.FileMenu, Label: "Save the gallery…", Key: window.CtrlShift(fyne.KeyE), Do: selected(v.saveShown)},
		{Menu: window.FileMenu, Label: "Export", Sub: []window.Command{
			{Label: "Board as PNG…", Do: selected(func() { view.ExportPNG(s, name(""), d.board.Picture()) })},
			{Label: "Unmasking as GIF…", Do: selected(func() { view.ExportGIF(s, name("-unmasking"), d.filmOf(0)) })},
			{Label: "Solution as GIF…", Do: solved(func() { view.ExportGIF(s, name("-solution"), d.filmOf(solutionTab)) })},
			{Label: "Contact sheet…", Do: selected(v.exportSheet)},
			{Label: "Wall count chart…", Do: v.walls.Export},
			{Label: "JSD chart…", Do: v.jsd.Export},
		}},
		{Menu: window.EditMenu, Label: "Copy the board", Key: &fyne.ShortcutCopy{}, Do: selected(func() { s.CopyText("the board", d.entry.Board.String()+"\n") })},
		{Menu: window.EditMenu, Label: "Copy the solution", Key: window.CtrlShift(fyne.KeyC), Do: solved(func() { s.CopyText("the solution", d.entry.Result.Solution) })},
		{Menu: window.OwnMenu, Label: "Generate levels", Key: window.Ctrl(fyne.KeyReturn), Do: v.generateAndBrowse},
		{Menu: window.OwnMenu, Label: "More like my pack", Do: v.GenerateLikePack},
		{Menu: window.OwnMenu},
		{Menu: window.OwnMenu, Label: "Play this level", Key: window.Ctrl(fyne.KeyP), Do: selected(v.play.OnTapped)},
		{Menu: window.OwnMenu, Label: "Edit this level", Key: window.Ctrl(fyne.KeyE), Do: selected(v.edit.OnTapped)},
		{Menu: window.OwnMenu, Label: "Keep this level", Key: window.Ctrl(fyne.KeyK), Do: selected(v.keep.OnTapped)},
		{Menu: window.OwnMenu, Label: "Keep all that are shown", Key: window.CtrlShift(fyne.KeyK), Do: selected(func() { v.keepAll(v.boards.Shown()...) })},
	}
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
