package window

import (
	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/model/sokoban"
)

var symmetries = []struct {
	label string
	icon  fyne.Resource
	key   fyne.Shortcut
	sokoban.Symmetry
}{
	{"Turn left", ui.TurnLeftIcon, ctrlShift(fyne.KeyR), sokoban.RotateLeft},
	{"Turn right", ui.TurnRightIcon, ctrl(fyne.KeyR), sokoban.RotateRight},
	{"Flip left to right", ui.FlipAcrossIcon, ctrl(fyne.KeyT), sokoban.FlipHorizontal},
	{"Flip top to bottom", ui.FlipDownIcon, ctrlShift(fyne.KeyT), sokoban.FlipVertical},
}

func symmetryTools(apply func(sokoban.Symmetry)) (tools []fyne.CanvasObject) {
	for _, s := range symmetries {
		tools = append(tools, ui.Tool(s.label, s.icon, func() { apply(s.Symmetry) }))
	}
	return tools
}

func symmetryCommands(apply func(sokoban.Symmetry)) (commands []command) {
	for _, s := range symmetries {
		commands = append(commands, command{menu: ownMenu, label: s.label, key: s.key, do: func() { apply(s.Symmetry) }})
	}
	return commands
}
