package edit

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/edit"
)

// brushTools is indexed by edit.Tool.
var brushTools = []struct {
	name, tip string
	tile      sokoban.Tile  // that the button shows
	icon      fyne.Resource // or else this
}{
	{"Wall", "Paint walls; on a wall, take them away", sokoban.Wall, nil},
	{"Floor", "Paint bare floor, as the right button does with any tool", sokoban.Floor, nil},
	{"Box", "Put down boxes; on a box, take them away", sokoban.Box, nil},
	{"Goal", "Put down goals; on a goal, take them away", sokoban.Goal, nil},
	{"Player", "Move the player", sokoban.Player, nil},
	{"Erase", "Leave cells for the model to fill", sokoban.Masked, nil},
	{"Lock", "Nothing changes a locked cell; on one, unlock", 0, ui.LockIcon},
	{"Select", "Select a region, then move, copy, turn or flip it", 0, ui.SelectIcon},
}

var lockKinds = []struct {
	name, label string
	tiles       []sokoban.Tile
}{
	{"Walls", "Lock the walls, and nothing else", []sokoban.Tile{sokoban.Wall}},
	{"Pieces", "Lock the boxes, goals and player, and nothing else", []sokoban.Tile{sokoban.Player, sokoban.Box, sokoban.Goal, sokoban.BoxOnGoal, sokoban.PlayerOnGoal}},
	{"None", "Unlock everything", nil},
}

// brush turns the pointer and the keys into strokes.
type brush struct {
	view            *View
	tool            edit.Tool
	buttons         []*ui.Button
	rectangle, dead *widget.Check
	mirror          *widget.Select

	cursor  int
	visible bool // the cursor is
	penDown bool // the keyboard is in the middle of a stroke
}

func newBrush(v *View) *brush {
	b := &brush{view: v, cursor: -1}
	v.pad.OnKey = b.key
	v.pad.OnPress = b.press
	v.pad.OnDrag = func(cell int) {
		v.editor.Extend(cell)
		v.changed()
	}
	v.pad.OnRelease = func(int) {
		b.lift()
		if v.selecting() {
			v.shell.Say("Drag the selection or press the arrows to move it. Turn, flip, cut and copy act on it, and Escape lets it go.")
		}
	}
	v.pad.OnHover = func(cell int) {
		b.visible = cell >= 0
		if b.visible {
			b.cursor = cell
		}
		v.draw()
	}
	v.pad.OnFocus = func(focused bool) {
		if !focused {
			b.visible = false
			b.lift()
			v.draw()
		}
	}
	return b
}

func (b *brush) press(cell int, secondary bool) {
	v, tool := b.view, b.tool
	if secondary {
		tool = edit.Floor
	}
	b.cursor = cell
	b.penDown = false
	if tool == edit.Select && v.editor.Selected(cell) && ui.HeldKeys()&fyne.KeyModifierShortcutDefault != 0 {
		v.editor.Duplicate()
	}
	v.pad.Clings = tool == edit.Select || b.rectangle.Checked
	b.begin(tool)
}

func swatchIcon(name string, t sokoban.Tile) fyne.Resource {
	const side = 48
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	canvas.Swatch{Tile: t}.Draw(picture, image.Point{}, side, canvas.Light)
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // to memory
	return fyne.NewStaticResource(name+".png", file.Bytes())
}

func (b *brush) section(more fyne.CanvasObject) fyne.CanvasObject {
	v := b.view
	redraw := func() {
		v.refresh()
		v.shell.Focus(v.pad)
	}
	tools := container.NewGridWithColumns(2)
	for i, tool := range brushTools {
		button := ui.NewButton(tool.name, cmp.Or(tool.icon, swatchIcon(tool.name, tool.tile)), func() {
			b.choose(edit.Tool(i))
			redraw()
		}).WithTip(fmt.Sprintf("%s (%d)", tool.tip, i+1))
		button.Alignment = widget.ButtonAlignLeading
		b.buttons = append(b.buttons, button)
		tools.Add(button)
	}
	b.choose(edit.Wall)

	var rectangle, dead *ui.Field
	rectangle, b.rectangle = ui.Check("Rectangle", "A drag covers a rectangle (R). By keyboard: the arrows move, Space paints a cell, Enter starts and ends a drag, 1 to 8 choose the tool.", false, nil)
	dead, b.dead = ui.Check("Dead squares", "Hatches the floor from which a box can reach no goal (X).", false, func(bool) { redraw() })
	var mirrors []string
	for _, m := range edit.Mirrors {
		mirrors = append(mirrors, m.Name)
	}
	b.mirror = ui.Select(mirrors, mirrors[0], func(string) {
		v.editor.Mirror = edit.Mirrors[b.mirror.SelectedIndex()].Copies
		redraw()
	})
	locks := container.NewGridWithRows(1)
	for _, kind := range lockKinds {
		locks.Add(ui.NewButton(kind.name, nil, func() { v.lockOnly(kind.tiles) }).WithTip(kind.label))
	}
	return ui.Section("Paint", tools, container.NewHBox(rectangle, dead),
		ui.Row("Mirror", "Repeats each stroke about the middle of the board (M).", b.mirror),
		ui.Stacked("Lock all of a kind", "Locked cells survive painting, the model and repair.", locks), more)
}

func (b *brush) choose(tool edit.Tool) {
	b.tool = tool
	if tool != edit.Select {
		b.view.editor.Deselect()
	}
	for i, button := range b.buttons {
		button.SetPrimary(edit.Tool(i) == tool)
	}
}

func (b *brush) cursorCells() []int {
	e := &b.view.editor
	if !b.visible || !e.Has(b.cursor) || e.Selected(b.cursor) {
		return nil
	}
	return e.Targets(b.tool, b.cursor)
}

func (b *brush) begin(tool edit.Tool) {
	v := b.view
	v.shell.Hush()
	if tool < edit.Lock && slices.Contains(v.editor.Locked(), b.cursor) {
		v.shell.Say("That cell is locked: the Lock tool unlocks it")
	}
	v.editor.Begin(tool, b.cursor, b.rectangle.Checked)
	v.changed()
}
