package window

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/project"
)

// packFiles is the reading and writing that is under way.
type packFiles struct {
	reading, saving *job
	dropped         []string // the files of one drop
	hadLevels       bool     // when the menus were last built
}

func (v *packView) fileCommands() []command {
	some := len(v.project.Entries) > 0
	v.files.hadLevels = some
	var recent, formats []command
	for _, path := range v.shell.settings.Recent() {
		label := fmt.Sprintf("%s (in %s)", filepath.Base(path), filepath.Base(filepath.Dir(path)))
		recent = append(recent, command{label: label, do: func() { v.unlessUnsaved(func() { v.read(true, path) }) }})
	}
	if recent != nil {
		recent = append(recent, command{}, command{label: "Clear this list", do: func() {
			v.shell.settings.ClearRecent()
			v.shell.saveSettings()
			v.shell.updateMenus()
		}})
	}
	if some {
		for i, name := range []string{"XSB", "SOK", "SLC", "Boxoban", "JSON lines"} {
			formats = append(formats, command{label: name + "…", do: func() { v.export(name, level.Formats()[i]) }})
		}
		formats = append(formats, command{}, command{label: "Contact sheet…", do: v.exportSheet})
	}
	return []command{
		{menu: fileMenu, label: "New pack", key: ctrl(fyne.KeyN), do: func() {
			v.unlessUnsaved(func() {
				v.replace(project.Open(&level.Pack{}, ""))
				show[*packView](v.shell)
			})
		}},
		{menu: fileMenu, label: "Open a pack…", key: ctrl(fyne.KeyO), do: v.open},
		{menu: fileMenu, label: "Open recent", sub: recent},
		{menu: fileMenu, label: "Add a file to the pack…", key: ctrlShift(fyne.KeyO), do: func() {
			v.shell.openFile("Add levels", levelFiles, func(path string) { v.read(false, path) })
		}},
		{menu: fileMenu, label: "Save the pack", key: ctrl(fyne.KeyS), do: when(some, func() { v.save(nil) })},
		{menu: fileMenu, label: "Save the pack as…", key: ctrlShift(fyne.KeyS), do: when(some, func() { v.saveAs(nil) })},
		{menu: fileMenu, label: "Export the pack as", sub: formats},
	}
}

// showTitle names the pack in the title bar, and keeps the menus in step with it.
func (v *packView) showTitle() {
	title, some := "Unmask", len(v.project.Entries) > 0
	if v.project.Dirty() && some {
		title = v.project.Name() + " (not saved) – Unmask"
	} else if some {
		title = v.project.Name() + " – Unmask"
	}
	if v.shell.Window.Title() != title {
		v.shell.Window.SetTitle(title)
	}
	if some != v.files.hadLevels {
		v.shell.updateMenus()
	}
}

// unlessUnsaved calls then once the pack may be let go.
func (v *packView) unlessUnsaved(then func()) {
	if !v.project.Dirty() || len(v.project.Entries) == 0 {
		then()
		return
	}
	v.shell.ask("Save the pack first?", paragraph(v.project.Name()+" has changes that are not saved."),
		choice{label: "Cancel"}, choice{"Discard them", then}, choice{"Save", func() { v.save(then) }})
}

func (v *packView) open() {
	v.unlessUnsaved(func() {
		v.shell.openFile("Open a pack", levelFiles, func(path string) { v.read(true, path) })
	})
}

// drop takes level files. Those of one drop arrive one call after another, and are handled together.
func (v *packView) drop(path string) bool {
	if !levelFiles.matches(path) && extension(path) != "xml" && extension(path) != "json" {
		return false
	}
	if v.files.dropped = append(v.files.dropped, path); len(v.files.dropped) > 1 {
		return true
	}
	v.shell.run("", func(context.Context, *job) error { return nil }, func(error) {
		paths := v.files.dropped
		if v.files.dropped = nil; len(v.project.Entries) == 0 {
			v.read(true, paths...)
			return
		}
		what := filepath.Base(paths[0])
		if len(paths) > 1 {
			what = ui.Count(len(paths)) + " files"
		}
		v.shell.ask("Add or open?", paragraph(fmt.Sprintf("The levels of %s can join %s, or take its place.", what, v.project.Name())),
			choice{label: "Cancel"},
			choice{"Add to the pack", func() { v.read(false, paths...) }},
			choice{"Open", func() { v.unlessUnsaved(func() { v.read(true, paths...) }) }})
	})
	return true
}

// read opens files as the pack, or adds their levels to it.
func (v *packView) read(open bool, paths ...string) {
	before := v.project.Snapshot
	var p *level.Pack
	var spare error // why Save must leave the file alone
	v.files.reading.drop()
	v.files.reading = v.shell.run("Reading "+filepath.Base(paths[0]), func(ctx context.Context, _ *job) (err error) {
		if p, err = level.ReadFiles(paths...); err != nil {
			return err
		}
		if open && len(paths) == 1 && p.Trouble() == nil {
			spare = project.Replaceable(paths[0])
		}
		return ctx.Err()
	}, func(err error) {
		if err != nil {
			return
		}
		take := func() {
			show[*packView](v.shell)
			switch {
			case !open:
				v.insertAt(len(v.project.Entries), p.Credited())
			case len(paths) > 1:
				v.replace(project.Open(p, ""))
			case spare != nil:
				v.replace(project.Open(p, ""))
				v.addRecent(paths[0])
			default:
				v.replace(project.Open(p, paths[0]))
				v.addRecent(paths[0])
			}
			if count := ui.Plural(len(p.Levels), "level", "levels"); spare != nil {
				v.shell.say("Opened %s. Save will ask for a name, since %v.", count, spare)
			} else if open {
				v.shell.say("Opened %s", count)
			}
			v.shell.fail(p.Trouble())
		}
		if open && !v.project.Is(before) { // it was changed while the file was read
			v.unlessUnsaved(take)
		} else {
			take()
		}
	})
}

func (v *packView) replace(p *project.Project) {
	v.rating.drop()
	v.sorting.drop()
	v.comparing.drop()
	v.shell.hush()
	v.project, v.selected, v.stopped = p, 0, false
	if len(p.Entries) > 0 {
		v.selected = p.Entries[0].ID
	}
	v.showAll()
	v.changed()
}

func (v *packView) addRecent(path string) {
	v.shell.settings.AddRecent(path)
	v.shell.saveSettings()
	v.shell.updateMenus()
}

// save writes the pack to its file, and then calls then, which may be nil.
func (v *packView) save(then func()) {
	if v.project.Path == "" {
		v.saveAs(then)
	} else {
		v.write(v.project.Path, then)
	}
}

func (v *packView) saveAs(then func()) {
	name := safeFileName(v.project.Name()) + ".sok"
	if v.project.Path != "" {
		name = filepath.Base(v.project.Path)
	}
	v.shell.saveFile("Save the pack", name, levelFiles, func(path string) { v.write(path, then) })
}

func (v *packView) write(path string, then func()) {
	if v.files.saving.running() { // two writes could end in the wrong order
		v.shell.say("The pack is still being saved")
		return
	}
	p, snapshot := v.project, v.project.Snapshot
	v.files.saving = v.shell.run("Saving "+filepath.Base(path), func(context.Context, *job) error { return snapshot.Save(path) }, func(err error) {
		if err == nil {
			p.MarkSaved(snapshot, path)
			v.addRecent(path)
			v.changed()
			v.shell.say("Saved %s", path)
			call(then)
		}
	})
}

func (v *packView) export(name string, format level.Format) {
	snapshot := v.project.Snapshot
	file := safeFileName(snapshot.Name()) + "." + format.Extension()
	v.shell.export("Export the pack", file, fileKind(name, format.Extension()), func(_ context.Context, w io.Writer, _ string) error {
		return level.Write(w, format, snapshot.Pack())
	})
}

func (v *packView) exportSheet() {
	if v.shell.fail(canvas.CheckSheet(len(v.project.Entries))) {
		return
	}
	items := make([]canvas.Captioned, len(v.project.Entries))
	for i, e := range v.project.Entries {
		items[i] = canvas.Captioned{Picture: canvas.Scene{Board: e.Board}, Caption: packCaption(e, i)}
	}
	v.shell.exportSheet(safeFileName(v.project.Name()), items)
}
