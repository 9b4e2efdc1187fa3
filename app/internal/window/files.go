package window

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/modelfile"
	"unmask/model/sokoban/level"
)

// Files shows the platform's file dialogs. Each returns "" if the user cancels.
type Files interface {
	Open(r FileRequest) (string, error)
	Save(r FileRequest) (string, error)
	Folder(r FileRequest) (string, error)
}

// FileRequest is what a file dialog starts with.
type FileRequest struct {
	Title, Folder, Name string
	Kinds               []FileKind
}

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
	s.choose(s.Files.Open, FileRequest{Title: title, Kinds: []FileKind{kind}}, then)
}

// openFolder is openFile for a folder.
func (s *shell) openFolder(title string, then func(path string)) {
	s.choose(s.Files.Folder, FileRequest{Title: title}, then)
}

// saveFile asks where to save, offering name. A path with none of the kind's
// extensions gets that of name, unless the user plainly typed another.
func (s *shell) saveFile(title, name string, kind FileKind, then func(path string)) {
	s.choose(s.Files.Save, FileRequest{Title: title, Name: name, Kinds: []FileKind{kind}}, func(path string) {
		switch typed, stem := extension(path), strings.TrimSuffix(path, filepath.Ext(name)); {
		case stem != path && kind.matches(stem) && filepath.Base(path) != name && !exists(path):
			// GTK selects only the stem of the offered name, so typing a.pdf leaves a.pdf.png.
			path = stem
		case kind.matches(path):
			then(path)
			return
		case len(typed) >= 3 && len(typed) <= 5 && strings.Trim(typed, "abcdefghijklmnopqrstuvwxyz") == "":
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

func (s *shell) choose(dialog func(FileRequest) (string, error), r FileRequest, then func(string)) {
	r.Folder = s.own.Folder
	s.root.HideTip()
	if path, err := dialog(r); !s.fail(err) && path != "" {
		s.own.Folder = filepath.Dir(path)
		s.settings.Set(windowKey, s.own)
		then(path)
	}
}

func (s *shell) dropped(path string) {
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
