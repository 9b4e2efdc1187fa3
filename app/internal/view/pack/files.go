package pack

import (
	"context"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"

	"unmask/app/internal/output"
	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/export"
	"unmask/model/sokoban/pack"
)

// files is the state of reading and writing.
type files struct {
	reading, saving *window.Job
	dropped         []string // the files of one drop

	recovery *pack.Recovery // set by a job, and read only after it
	restored bool
	early    map[string]func() error // the writes that wait for that
}

func (v *View) fileCommands(m *window.Menu) {
	some := len(v.project.Entries) > 0
	m.Add("New pack", v.guarded(func() {
		v.replace(pack.Open(&level.Pack{}, ""))
		window.Show[*View](v.shell)
	})).Ctrl(fyne.KeyN)
	m.Add("Open a pack…", v.guarded(v.askPack)).Ctrl(fyne.KeyO)
	m.Add("Open a folder of levels…", v.guarded(func() { v.shell.OpenFolder("Open a folder of levels", v.open) }))
	m.Add("Open with other tiles or encoding…", v.guarded(v.askHowToOpen))
	m.Submenu("Open recent", v.recentCommands)
	m.Add("Add a file to the pack…", func() { v.shell.OpenFile("Add levels", view.LevelInputs, v.add) }).CtrlShift(fyne.KeyO)
	m.Add("Save the pack", func() { v.save(nil) }).Ctrl(fyne.KeyS).If(some)
	m.Add("Save the pack as…", func() { v.saveAs(nil) }).CtrlShift(fyne.KeyS).If(some)
	m.Add("Export as a web page…", func() { v.export(export.HTML) }).If(some)
	m.Submenu("Export the pack as", v.exportCommands)
}

func (v *View) recentCommands(m *window.Menu) {
	recent := v.shell.Settings.Recent()
	for _, path := range recent {
		m.Add(fmt.Sprintf("%s (in %s)", filepath.Base(path), filepath.Base(filepath.Dir(path))), v.guarded(func() { v.open(path) }))
	}
	if len(recent) > 0 {
		m.Divide()
		m.Add("Clear this list", func() {
			v.shell.Settings.ClearRecent()
			v.recentChanged()
		})
	}
}

// showTitle names the pack in the title bar, and keeps the menus in step with it.
func (v *View) showTitle() {
	title := "Unmask"
	if v.unsaved() {
		title = v.project.Name() + " (not saved) – Unmask"
	} else if len(v.project.Entries) > 0 {
		title = v.project.Name() + " – Unmask"
	}
	if v.shell.Window.Title() != title {
		v.shell.Window.SetTitle(title)
	}
	v.shell.UpdateMenus()
}

// guarded returns what calls then once the pack may be let go.
func (v *View) guarded(then func()) func() {
	return func() {
		if !v.unsaved() {
			then()
			return
		}
		v.shell.Ask("Save the pack first?", window.Paragraph(v.project.Name()+" has changes that are not saved."),
			window.Choice{Label: "Cancel"}, window.Choice{Label: "Discard them", Do: then}, window.Choice{Label: "Save", Do: func() { v.save(then) }})
	}
}

func (v *View) unsaved() bool { return v.project.Dirty() && len(v.project.Entries) > 0 }

func (v *View) open(path string) { v.read(level.Options{}, true, path) }

func (v *View) add(path string) { v.read(level.Options{}, false, path) }

func (v *View) askPack() { v.shell.OpenFile("Open a pack", view.LevelInputs, v.open) }

func (v *View) askHowToOpen() {
	v.shell.OpenFile("Open a pack", view.LevelInputs, func(path string) {
		view.AskHowToRead(v.shell, filepath.Base(path), func(o level.Options) { v.read(o, true, path) })
	})
}

// drop takes level files. Those of one drop arrive one call after another, and are handled together.
func (v *View) drop(path string) bool {
	if !view.DroppedLevels(path) {
		return false
	}
	v.files.dropped = append(v.files.dropped, path)
	if len(v.files.dropped) > 1 {
		return true
	}
	v.shell.Run("", func(context.Context, *window.Job) error { return nil }, func(error) {
		paths := v.files.dropped
		v.files.dropped = nil
		if len(v.project.Entries) == 0 {
			v.read(level.Options{}, true, paths...)
			return
		}
		what := filepath.Base(paths[0])
		if len(paths) > 1 {
			what = ui.Count(len(paths)) + " files"
		}
		v.shell.Ask("Add or open?", window.Paragraph(fmt.Sprintf("The levels of %s can join %s, or take its place.", what, v.project.Name())),
			window.Choice{Label: "Cancel"},
			window.Choice{Label: "Add to the pack", Do: func() { v.read(level.Options{}, false, paths...) }},
			window.Choice{Label: "Open", Do: v.guarded(func() { v.read(level.Options{}, true, paths...) })})
	})
	return true
}

// read opens files as the pack, or adds their levels to it.
func (v *View) read(o level.Options, open bool, paths ...string) {
	before := v.project.Snapshot
	var spare error // why Save must leave the file alone
	v.files.reading.Drop()
	v.files.reading = view.ReadLevels(v.shell, "Reading "+filepath.Base(paths[0]), o, func(ctx context.Context, o level.Options) (*level.Pack, error) {
		p, err := o.Open(ctx, paths...)
		if err == nil && open && len(paths) == 1 && (p.Trouble() == nil || textfile.IsFolder(paths[0])) {
			spare = pack.Replaceable(o, paths[0])
		}
		return p, err
	}, func(p *level.Pack) {
		take := func() {
			window.Show[*View](v.shell)
			if open {
				v.adopt(p, paths, spare)
			} else {
				v.insertAt(len(v.project.Entries), p.Credited())
				view.SayRead(v.shell, "Added "+countLevels(len(p.Levels)), p.Notices)
			}
			v.shell.Fail(p.Trouble())
		}
		if open && !v.project.Is(before) { // it was changed while the file was read
			take = v.guarded(take)
		}
		take()
	})
}

// adopt makes what was read the pack. Save replaces its file, if that is one and need not be spared.
func (v *View) adopt(p *level.Pack, paths []string, spare error) {
	own := ""
	if spare != nil {
		p.Notices = append(p.Notices, textfile.Noticef("Save will ask for a name, since %w", spare))
	} else if len(paths) == 1 {
		own = paths[0]
	}
	v.replace(pack.Open(p, own))
	if len(paths) == 1 {
		v.shell.Settings.AddRecent(paths[0])
		v.recentChanged()
	}
	view.SayRead(v.shell, "Opened "+countLevels(len(p.Levels)), p.Notices)
}

func (v *View) replace(p *pack.Pack) {
	for _, job := range []*window.Job{v.solving, v.sorting, v.checking, v.rating, v.tidying, v.making} {
		job.Drop()
	}
	v.shell.Hush()
	v.project = p
	v.stopped = false
	v.selectFirst()
	v.showAll()
	v.changed()
}

func (v *View) recentChanged() {
	v.shell.SaveSettings()
	v.shell.UpdateMenus()
}

// save writes the pack to its file, and then calls then, which may be nil.
func (v *View) save(then func()) {
	if v.project.Path == "" {
		v.saveAs(then)
	} else {
		v.write(v.project.Path, then)
	}
}

func (v *View) saveAs(then func()) {
	name := safefile.Name(v.project.Name()) + ".sok"
	if v.project.Path != "" {
		name = filepath.Base(v.project.Path)
	}
	v.shell.SaveFile("Save the pack", name, view.LevelFiles, func(path string) { v.write(path, then) })
}

func (v *View) write(path string, then func()) {
	if v.files.saving.Running() { // two writes could end in the wrong order
		v.shell.Say("The pack is still being saved")
		return
	}
	p := v.project
	snapshot := v.project.Snapshot
	v.files.saving = v.shell.Run("Saving "+filepath.Base(path), func(context.Context, *window.Job) error {
		if err := output.Check(path, output.Levels); err != nil && path != snapshot.Path {
			return err
		}
		return snapshot.Save(path)
	}, func(err error) {
		if err == nil {
			p.MarkSaved(snapshot, path)
			v.shell.Settings.AddRecent(path)
			v.recentChanged()
			v.did("Saved %s", path)
			ui.Call(then)
		}
	})
}
