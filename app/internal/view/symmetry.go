package view

import (
	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/sokoban"
)

var symmetries = []struct {
	label string
	icon  fyne.Resource
	key   fyne.Shortcut
	sokoban.Symmetry
}{
	{"Turn left", ui.TurnLeftIcon, window.CtrlShift(fyne.KeyR), sokoban.RotateLeft},
	{"Turn right", ui.TurnRightIcon, window.Ctrl(fyne.KeyR), sokoban.RotateRight},
	{"Flip left to right", ui.FlipAcrossIcon, window.Ctrl(fyne.KeyT), sokoban.FlipHorizontal},
	{"Flip top to bottom", ui.FlipDownIcon, window.CtrlShift(fyne.KeyT), sokoban.FlipVertical},
}

func SymmetryTools(apply func(sokoban.Symmetry)) (tools []fyne.CanvasObject) {
	for _, s := range symmetries {
		tools = append(tools, ui.Tool(s.label, s.icon, func() { apply(s.Symmetry) }))
	}
	return tools
}

func SymmetryCommands(apply func(sokoban.Symmetry)) (commands []window.Command) {
	for _, s := range symmetries {
		commands = append(commands, window.Command{Menu: window.OwnMenu, Label: s.label, Key: s.key, Do: func() { apply(s.Symmetry) }})
	}
	return commands
}
