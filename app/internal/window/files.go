package window

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/output"
	"unmask/app/internal/ui"
	"unmask/model/files/textfile"
)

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

// Kind is short for a FileKind.
func Kind(name string, extensions ...string) FileKind { return FileKind{name, extensions} }

func (k FileKind) Matches(path string) bool {
	return slices.Contains(k.Extensions, textfile.Ending(path))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// OpenFile asks for a file, and calls then unless the user cancels.
func (s *Shell) OpenFile(title string, kind FileKind, then func(path string)) {
	s.choose(FileRequest{Purpose: OpenFile, Title: title, Kind: kind}, then)
}

// OpenFolder is OpenFile for a folder.
func (s *Shell) OpenFolder(title string, then func(path string)) {
	s.choose(FileRequest{Purpose: OpenFolder, Title: title}, then)
}

// SaveFile asks where to save, offering name. A path with none of the kind's
// extensions gets that of name, unless the user plainly typed another.
func (s *Shell) SaveFile(title, name string, kind FileKind, then func(path string)) {
	s.choose(FileRequest{Purpose: SaveFile, Title: title, Name: name, Kind: kind}, func(path string) {
		switch typed, stem := textfile.Ending(path), strings.TrimSuffix(path, filepath.Ext(name)); {
		case stem != path && kind.Matches(stem) && filepath.Base(path) != name && !exists(path):
			// GTK selects only the stem of the offered name, so typing a.pdf leaves a.pdf.png.
			path = stem
		case kind.Matches(path):
			then(path)
			return
		case textfile.CheckEnding(path) != nil, len(typed) >= 3 && len(typed) <= 5 && strings.Trim(typed, "abcdefghijklmnopqrstuvwxyz") == "":
			s.Fail(fmt.Errorf("cannot save this as .%s; the choices are .%s", typed, strings.Join(kind.Extensions, ", .")))
			return
		default:
			path += filepath.Ext(name)
		}
		if !exists(path) {
			then(path)
			return
		}
		// The dialog could not warn about a name it never saw.
		s.AskToReplace("Replace the file?", path, func() { then(path) })
	})
}

// AskToReplace says that a file exists.
func (s *Shell) AskToReplace(title, path string, replace func()) {
	s.Ask(title, Paragraph(filepath.Base(path)+" already exists."), Choice{Label: "Cancel"}, Choice{"Replace", replace})
}

// choose shows a file dialog. Until it closes the window paints, but takes no input.
func (s *Shell) choose(r FileRequest, then func(string)) {
	r.Folder = s.own.Folder
	if !exists(r.Folder) {
		r.Folder, _ = os.UserHomeDir() // GTK would start on its list of recent files
	}
	s.root.HideTip()
	shield := widget.NewModalPopUp(ui.Pad(14, 12, widget.NewLabel("Waiting for the file dialog…")), s.Window.Canvas())
	shield.Show()
	s.Files(r, func(path string, err error) {
		if s.ctx.Err() != nil { // the window was closed first
			return
		}
		shield.Hide()
		if !s.Fail(err) && path != "" {
			s.own.Folder = filepath.Dir(path)
			s.Settings.Set(windowKey, s.own)
			then(path)
		}
	})
}

// Dropped offers a file to the views.
func (s *Shell) Dropped(path string) {
	takes := func(e *Entry) bool { return e.Drop != nil && e.Drop(path) }
	if !s.inDialog() && !takes(s.current) && !slices.ContainsFunc(s.views, takes) {
		s.Fail(fmt.Errorf("%s is not a kind of file that Unmask opens", filepath.Base(path)))
	}
}

// Export asks where to save and writes the file in the background, so write
// must use only what it was given, not the view.
func (s *Shell) Export(title, name string, kind FileKind, write func(ctx context.Context, w io.Writer, path string) error) {
	s.SaveFile(title, name, kind, func(path string) {
		s.Run("Saving "+filepath.Base(path), func(ctx context.Context, _ *Job) error {
			return output.Write(path, func(w io.Writer) error { return write(ctx, w, path) })
		}, func(err error) {
			if err == nil {
				s.Say("Saved %s", path)
			}
		})
	})
}
