package view

import (
	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/sokoban"
)

// Symmetric is a view's way to turn and flip what is selected.
type Symmetric func(sokoban.Symmetry)

func (apply Symmetric) by(s sokoban.Symmetry) func() { return func() { apply(s) } }

// Tools has a button for each turn and flip.
func (apply Symmetric) Tools() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		ui.Tool("Turn left", ui.TurnLeftIcon, apply.by(sokoban.RotateLeft)),
		ui.Tool("Turn right", ui.TurnRightIcon, apply.by(sokoban.RotateRight)),
		ui.Tool("Flip left to right", ui.FlipAcrossIcon, apply.by(sokoban.FlipHorizontal)),
		ui.Tool("Flip top to bottom", ui.FlipDownIcon, apply.by(sokoban.FlipVertical)),
	}
}

// AddTo adds them to a menu.
func (apply Symmetric) AddTo(m *window.Menu) {
	m.Add("Turn left", apply.by(sokoban.RotateLeft)).CtrlShift(fyne.KeyR)
	m.Add("Turn right", apply.by(sokoban.RotateRight)).Ctrl(fyne.KeyR)
	m.Add("Flip left to right", apply.by(sokoban.FlipHorizontal)).Ctrl(fyne.KeyT)
	m.Add("Flip top to bottom", apply.by(sokoban.FlipVertical)).CtrlShift(fyne.KeyT)
}
