package pack

import (
	"context"
	"fmt"

	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/files/userdir"
	"unmask/model/sokoban/pack"
)

const crashRisk = "unsaved work will not survive a crash"

// restore brings back what the last window left unsaved.
func (v *View) restore() {
	f := &v.files
	var p *pack.Pack
	var d *pack.Draft
	v.shell.Run("", func(context.Context, *window.Job) (err error) {
		if f.recovery, err = pack.OpenRecovery(userdir.Recovery()); err != nil {
			return fmt.Errorf("%s: %w", crashRisk, err)
		}
		p, d, err = f.recovery.Restore()
		return err
	}, func(err error) {
		if d != nil {
			window.Find[view.Editor](v.shell).RestoreDraft(*d)
			v.shell.Say("The level you were editing is back in Edit")
		}
		if p != nil && len(p.Entries) > 0 {
			p.Keep(v.project.Pack().Levels...) // whatever was kept in the meantime
			v.replace(p)
			v.shell.Say("%s is back in Pack, with %s and your unsaved changes", p.Name(), countLevels(len(p.Entries)))
		}
		f.restored = f.recovery != nil
		for key, write := range f.early {
			v.store(key, write)
		}
		v.shell.Fail(err) // again, since a job that starts takes errors away
	})
}

// store copies unsaved work to disk, as soon as that cannot replace what is still to be restored.
func (v *View) store(key string, write func() error) {
	if v.files.restored {
		v.shell.Store(key, crashRisk, write)
	} else {
		v.files.early[key] = write
	}
}

func (v *View) storePack() {
	var unsaved *pack.Snapshot
	if v.unsaved() {
		unsaved = new(v.project.Snapshot)
	}
	v.store("pack", func() error { return v.files.recovery.SavePack(unsaved) })
}

// SetDraft keeps the editor's unsaved level safe. It takes nil when there is none.
func (v *View) SetDraft(d *pack.Draft) {
	v.store("draft", func() error { return v.files.recovery.SaveDraft(d) })
}

func (v *View) closeRecovery() {
	if v.files.recovery != nil {
		v.files.recovery.Close()
	}
}
