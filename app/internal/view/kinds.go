package view

import (
	"fmt"
	"strings"

	"unmask/app/internal/window"
	"unmask/model/modelfile"
	"unmask/model/sokoban/level"
)

// The kinds of file that several views open or save.
var (
	LevelFiles = window.Kind("Sokoban levels", level.Extensions()...)
	MazeFiles  = window.Kind("Mazes", "csv", "txt")
	ModelFiles = window.Kind("Models", window.Extension(modelfile.Extension))
	PngFiles   = window.Kind("PNG image", "png")
)

// SafeFileName makes a title fit to be a file's name on any platform.
func SafeFileName(title string) string {
	words := strings.FieldsFunc(title, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\:*?"<>|.`, r) })
	return fmt.Sprintf("%.60s", strings.Join(words, " "))
}
