package window

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model/modelfile"
	"unmask/model/sokoban/level"
	"unmask/model/textfile"
)

// Files shows the platform's file dialogs.
type Files interface {
	// Choose may return while the dialog is open. It calls answer on the UI
	// thread, with "" if the user cancels.
	Choose(r FileRequest, answer func(path string, err error))
}

// FileRequest is what a file dialog starts with.
type FileRequest struct {
	Purpose             FilePurpose
	Title, Folder, Name string
	Kind                FileKind // one with no extensions is any file
}

// FilePurpose is what a file dialog asks for.
type FilePurpose int

// The purposes.
const (
	OpenFile FilePurpose = iota
	SaveFile
	OpenFolder
)

// FileKind is a type of file, and its extensions without their dots.
type FileKind struct {
	Name       string
	Extensions []string
}

func fileKind(name string, extensions ...string) FileKind { return FileKind{name, extensions} }

var (
	levelFiles = fileKind("Sokoban levels", level.Extensions()...)
	mazeFiles  = fileKind("Mazes", "csv", "txt")
	modelFiles = fileKind("Models", extension(modelfile.Extension))
	pngFiles   = fileKind("PNG image", "png")
)

// extension is a path's ending, in lower case and without its dot.
func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func (k FileKind) matches(path string) bool { return slices.Contains(k.Extensions, extension(path)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// openFile asks for a file, and calls then unless the user cancels.
func (s *shell) openFile(title string, kind FileKind, then func(path string)) {
	s.choose(FileRequest{Purpose: OpenFile, Title: title, Kind: kind}, then)
}

// openFolder is openFile for a folder.
func (s *shell) openFolder(title string, then func(path string)) {
	s.choose(FileRequest{Purpose: OpenFolder, Title: title}, then)
}

// saveFile asks where to save, offering name. A path with none of the kind's
// extensions gets that of name, unless the user plainly typed another.
func (s *shell) saveFile(title, name string, kind FileKind, then func(path string)) {
	s.choose(FileRequest{Purpose: SaveFile, Title: title, Name: name, Kind: kind}, func(path string) {
		switch typed, stem := extension(path), strings.TrimSuffix(path, filepath.Ext(name)); {
		case stem != path && kind.matches(stem) && filepath.Base(path) != name && !exists(path):
			// GTK selects only the stem of the offered name, so typing a.pdf leaves a.pdf.png.
			path = stem
		case kind.matches(path):
			then(path)
			return
		case textfile.CheckEnding(path) != nil, len(typed) >= 3 && len(typed) <= 5 && strings.Trim(typed, "abcdefghijklmnopqrstuvwxyz") == "":
			s.fail(fmt.Errorf("cannot save this as .%s; the choices are .%s", typed, strings.Join(kind.Extensions, ", .")))
			return
		default:
			path += filepath.Ext(name)
		}
		if !exists(path) {
			then(path)
			return
		}
		// The dialog could not warn about a name it never saw.
		s.ask("Replace the file?", paragraph(filepath.Base(path)+" already exists."), choice{label: "Cancel"}, choice{"Replace", func() { then(path) }})
	})
}

// choose shows a file dialog. Until it closes the window paints, but takes no input.
func (s *shell) choose(r FileRequest, then func(string)) {
	if r.Folder = s.own.Folder; !exists(r.Folder) {
		r.Folder, _ = os.UserHomeDir() // GTK would start on its list of recent files
	}
	s.root.HideTip()
	shield := widget.NewModalPopUp(ui.Pad(14, 12, widget.NewLabel("Waiting for the file dialog…")), s.Window.Canvas())
	shield.Show()
	s.Files.Choose(r, func(path string, err error) {
		if s.ctx.Err() != nil { // the window was closed first
			return
		}
		shield.Hide()
		if !s.fail(err) && path != "" {
			s.own.Folder = filepath.Dir(path)
			s.settings.Set(windowKey, s.own)
			then(path)
		}
	})
}

func (s *shell) dropped(path string) {
	if s.inDialog() {
		return
	}
	takers := []*entry{s.current}
	for i := range s.views {
		takers = append(takers, &s.views[i])
	}
	if !slices.ContainsFunc(takers, func(e *entry) bool { return e.drop != nil && e.drop(path) }) {
		s.fail(fmt.Errorf("%s is not a kind of file that Unmask opens", filepath.Base(path)))
	}
}

// safeFileName makes a title fit to be a file's name on any platform.
func safeFileName(title string) string {
	words := strings.FieldsFunc(title, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\:*?"<>|.`, r) })
	return fmt.Sprintf("%.60s", strings.Join(words, " "))
}
