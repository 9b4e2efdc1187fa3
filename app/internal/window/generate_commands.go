package window

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/model/generate/gallery"
	"unmask/model/sokoban/level"
)

func (v *generateView) commands() []command {
	s, d := v.shell, v.detail
	selected := func(do func()) func() { return when(d.entry != nil, do) }
	solved := func(do func()) func() {
		return selected(func() {
			if d.entry.Result.Solution == "" {
				s.say("This board has no solution")
			} else {
				do()
			}
		})
	}
	name := func(suffix string) string { return "level-" + d.entry.Level().Title + suffix }
	return []command{
		{menu: fileMenu, label: "Save the gallery…", key: ctrlShift(fyne.KeyE), do: selected(v.saveShown)},
		{menu: fileMenu, label: "Export", sub: []command{
			{label: "Board as PNG…", do: selected(func() { s.exportPNG(name(""), d.board.Picture()) })},
			{label: "Unmasking as GIF…", do: selected(func() { s.exportGIF(name("-unmasking"), d.filmOf(0)) })},
			{label: "Solution as GIF…", do: solved(func() { s.exportGIF(name("-solution"), d.filmOf(solutionTab)) })},
			{label: "Contact sheet…", do: selected(v.exportSheet)},
			{label: "Wall count chart…", do: v.chart.export},
		}},
		{menu: editMenu, label: "Copy the board", key: &fyne.ShortcutCopy{}, do: selected(func() { s.copyText("the board", d.entry.Board.String()+"\n") })},
		{menu: editMenu, label: "Copy the solution", key: ctrlShift(fyne.KeyC), do: solved(func() { s.copyText("the solution", d.entry.Result.Solution) })},
		{menu: ownMenu, label: "Generate levels", key: ctrl(fyne.KeyReturn), do: v.generateAndBrowse},
		{menu: ownMenu},
		{menu: ownMenu, label: "Play this level", key: ctrl(fyne.KeyP), do: selected(v.playSelected)},
		{menu: ownMenu, label: "Edit this level", key: ctrl(fyne.KeyE), do: selected(v.editSelected)},
		{menu: ownMenu, label: "Keep this level", key: ctrl(fyne.KeyK), do: selected(v.keepSelected)},
		{menu: ownMenu, label: "Keep all that are shown", key: ctrlShift(fyne.KeyK), do: selected(func() { v.keepAll(v.boards.Shown()...) })},
	}
}

func (v *generateView) playSelected() {
	if e := v.detail.entry; e != nil {
		v.shell.playLevel(e.Level(), 0)
	}
}

func (v *generateView) editSelected() {
	if e := v.detail.entry; e != nil {
		show[*editView](v.shell).load(e.Level())
	}
}

func (v *generateView) keepSelected() {
	if e := v.detail.entry; e != nil {
		v.keepAll(e)
	}
}

func (v *generateView) keepAll(entries ...*gallery.Entry) {
	viewOf[*packView](v.shell).keep(gallery.Levels(entries)...)
	v.markKept()
}

// markKept catches up with the pack.
func (v *generateView) markKept() {
	v.kept = map[string]bool{}
	for _, e := range viewOf[*packView](v.shell).project.Entries {
		v.kept[e.Board.String()] = true
	}
	v.grid.Reload(v.grid.Len(), v.grid.Selected())
	v.enableActions()
}

func (v *generateView) saveShown() {
	entries := slices.Clone(v.boards.Shown())
	name := fmt.Sprintf("levels-%d.xsb", v.request.Seed)
	v.shell.export("Save "+ui.Plural(len(entries), "level", "levels"), name, levelFiles, func(_ context.Context, w io.Writer, path string) error {
		return level.Write(w, level.FormatOf(path), &level.Pack{Levels: gallery.Levels(entries)})
	})
}

func (v *generateView) exportSheet() {
	shown := v.boards.Shown()
	if v.shell.fail(canvas.CheckSheet(len(shown))) {
		return
	}
	var items []canvas.Captioned
	for i, e := range shown {
		card := v.card(i)
		verdict, _ := sampleVerdict(e)
		items = append(items, canvas.Captioned{Picture: card.Picture, Caption: strings.TrimSuffix(fmt.Sprintf("%d: %s, %s", e.Index, verdict, card.Caption), ", ")})
	}
	v.shell.exportSheet(fmt.Sprintf("levels-%d", v.request.Seed), items)
}

func (v *generateView) dropModel(path string) bool {
	if !modelFiles.matches(path) {
		return false
	}
	show[*generateView](v.shell).generateFrom(path)
	return true
}
