package tiles

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/software"

	"unmask/canvas"
	"unmask/model/sokoban"
)

func TestAStrokeReportsEverycellAtAnyScale(t *testing.T) {
	for _, scale := range []float32{1, 1.5, 2} {
		pad := NewPad(10)
		pad.Set(canvas.Scene{Board: sokoban.NewBoard(6, 3)})
		screen := software.NewCanvas()
		screen.SetPadded(false)
		screen.SetScale(scale)
		screen.SetContent(pad)
		screen.Resize(fyne.NewSize(120, 100)) // tiles of 20, with 20 spare above and below
		screen.Capture()

		var cells []int
		pad.OnPress = func(cell int, _ bool) { cells = append(cells, cell) }
		pad.OnDrag = func(cell int) { cells = append(cells, cell) }
		pad.OnRelease = func(cell int) { cells = append(cells, -cell) }
		pad.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(21, 41)}})
		pad.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(99, 59)}})
		pad.DragEnd()
		pad.MouseUp(nil)
		if want := []int{7, 8, 9, 10, -10}; !slices.Equal(cells, want) {
			t.Errorf("scale %v: %v, want %v", scale, cells, want)
		}
		if cell := pad.cellAt(fyne.NewPos(50, 19)); cell != -1 {
			t.Errorf("scale %v: the margin is cell %d", scale, cell)
		}
	}
}
